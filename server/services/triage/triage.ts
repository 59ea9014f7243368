import { FixpointError } from '@/server/domain/errors';
import { describeChoice, type Choice } from '@/server/domain/findings/decisions';
import type { Priority } from '@/server/domain/findings/priority';
import type { App } from '@/server/services/app';
import { requireVersion, type RunRef } from '@/server/services/runs/under-run-lock';
import { applyDecisions } from '@/server/services/topics/apply-decisions';
import { getRun } from '@/server/store/runs/runs';
import { getDecisions, withdrawDecisions } from '@/server/store/topics/decisions';
import { currentFindings } from '@/server/store/topics/topic-findings';
import { getTopic } from '@/server/store/topics/topics';
import {
  decideOnTopic,
  lookUpFindings,
  requireDecidable,
  titlesOf,
  recordChoice,
  type Decided,
} from './decide';

export interface TriageRequest extends RunRef {
  /** Database ids, or the keys of the findings' tasks, or `REVIEW-test-001/F-001`. */
  findings: string[];
}

/** Any run of a topic will do to name its findings. The decision is the topic's. */
async function triage(
  app: App,
  actor: string,
  request: TriageRequest,
  choice: Choice,
): Promise<Decided> {
  const { topicId: id, repositoryId } = await getRun(app.db, request.runId);
  return decideOnTopic(app, { actor, topic: { id, repositoryId } }, async (tx, latest) => {
    const named = latest.id === request.runId ? latest : await getRun(tx, request.runId);
    requireVersion(named, request.version);
    const findings = await lookUpFindings(tx, named, request.findings);
    requireDecidable(findings);
    const decisions = await recordChoice(tx, latest, { actor, choice, findings });
    return { text: describeChoice(choice, titlesOf(findings)), findings, decisions };
  });
}

/** A dismissed finding stays dismissed in later reviews, and its reason is shown to the models. */
export function dismissFindings(
  app: App,
  actor: string,
  request: TriageRequest & { reason: string },
): Promise<Decided> {
  return triage(app, actor, request, { kind: 'dismiss', reason: request.reason });
}

/** Opens a dismissed, waived or filtered finding. With `asTask` it blocks whatever its priority. */
export function reopenFindings(
  app: App,
  actor: string,
  request: TriageRequest & { asTask?: boolean },
): Promise<Decided> {
  return triage(app, actor, request, { kind: request.asTask ? 'task' : 'reopen' });
}

/** A finding that crosses the run's thresholds gains or loses its task. */
export function setPriority(
  app: App,
  actor: string,
  request: TriageRequest & { priority: Priority },
): Promise<Decided> {
  return triage(app, actor, request, { kind: 'priority', priority: request.priority });
}

/** Withdraws decisions of one topic, as if they had never been made. Later ones stand. */
export async function undoDecisions(app: App, actor: string, ids: number[]): Promise<Decided> {
  const [topicId = '', other] = new Set(
    (await getDecisions(app.db, ids)).map((made) => made.topicId),
  );
  if (other)
    throw new FixpointError(
      'bad_input',
      'These decisions are on several branches. Undo those of one at a time.',
    );
  return decideOnTopic(
    app,
    { actor, topic: await getTopic(app.db, topicId) },
    async (tx, latest) => {
      const decisions = await getDecisions(tx, ids);
      const findings = await currentFindings(
        tx,
        topicId,
        decisions.map(({ identity }) => identity),
      );
      const undone = decisions.map((decision) => {
        const finding = findings.find(({ identity }) => identity === decision.identity);
        if (finding && !decision.withdrawnAt) return describeChoice(decision, titlesOf([finding]));
        const why = finding
          ? 'has been undone already'
          : 'is about a finding that is no longer reported';
        throw new FixpointError('conflict', `That decision ${why}. Nothing was changed.`);
      });
      requireDecidable(findings);
      await withdrawDecisions(tx, { id: { in: ids } });
      await applyDecisions(tx, latest, findings);
      return { text: `undid: ${undone.join('; ')}`, findings, decisions: [] };
    },
  );
}
