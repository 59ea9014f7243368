import { DEMONSTRATION_LABELS } from '@/server/domain/findings/demonstration';
import { locationOf } from '@/server/domain/findings/finding';
import { reaches } from '@/server/domain/findings/priority';
import { describeWithoutModel } from '@/server/domain/reviews/review-metrics';
import { BUILTIN_MODEL } from '@/server/domain/reviews/review-type';
import { describeLeave, type Objection } from '@/server/domain/runs/objections';
import {
  describeGateTest,
  describeSandbox,
  describeVerdict,
  GATE_LABELS,
  type Evidence,
  type Gate,
} from '@/server/domain/runs/proof';
import { STATE_LABELS, type RunState } from '@/server/domain/runs/state-machine';
import { count, shortCommit } from '@/server/domain/words';
import type { RunReport } from '@/server/services/runs/json-report';
import { exitStatusOf } from '@/server/cli/exit-status';
import { oldFailureLines } from './old-failure-lines';
import { print, printJson, tell } from '@/server/cli/output';
import type { Session } from '@/server/cli/session/session';

const MOST_SKIPPED_FILES = 10;
const MOST_EVIDENCE_LINES = 20;

const NEXT_STEP: Partial<Record<RunState, (id: string) => string>> = {
  awaiting_approval: (id) => `fixpoint approve ${id}, or fixpoint dismiss ${id} TASK --reason "…"`,
  ready_to_apply: (id) => `fixpoint apply ${id}`,
  escalated: (id) => `fixpoint retry ${id} --guidance "…", or fixpoint waive ${id} --reason "…"`,
  failed: (id) => `fixpoint retry ${id}`,
};

function findingLines(finding: RunReport['reviews'][number]['findings'][number]): string[] {
  const label = finding.demonstration && DEMONSTRATION_LABELS[finding.demonstration.kind];
  const notes = [`${finding.confidence}%`, finding.generated_task, finding.status];
  return [
    `  ${finding.id} ${finding.priority} ${finding.title} [${notes.filter(Boolean).join(', ')}]`,
    `        ${locationOf(finding) ?? finding.traces.slice(0, 3).join(', ')}`,
    ...(label ? [`        Shown: ${label}.`] : []),
  ];
}

function reviewLines(review: RunReport['reviews'][number], { run }: RunReport): string[] {
  const shown = review.findings.filter(({ priority }) => reaches(priority, run.severity_threshold));
  const folded = review.findings.length - shown.length;
  const by =
    review.reviewer_model === BUILTIN_MODEL
      ? describeWithoutModel(review.metrics)
      : review.reviewer_model;
  const state = review.status === 'pending' ? ', unfinished' : '';
  return [
    `${review.id}: ${count(review.findings.length, 'finding')}${state} (${by})`,
    ...shown.flatMap(findingLines),
    ...(folded ? [`  ${folded} below ${run.severity_threshold} severity, listed by --json`] : []),
  ];
}

function carriedLines({ carried_findings, run }: RunReport): string[] {
  const shown = carried_findings.filter(
    (finding) =>
      finding.status !== 'dismissed' &&
      (finding.generated_task || reaches(finding.priority, run.severity_threshold)),
  );
  if (shown.length === 0) return [];
  return [
    `From earlier reviews, not looked at again: ${count(shown.length, 'finding')}`,
    ...shown.flatMap((finding) => [
      ...findingLines({ ...finding, id: `${finding.review}/${finding.id}` }),
      `        ${finding.carried_because}`,
    ]),
  ];
}

function evidenceLines({ label, text }: Evidence): string[] {
  const lines = text.trimEnd().split('\n');
  const cut = lines.length > MOST_EVIDENCE_LINES ? ' (the end of it; --json has more)' : '';
  return [`${label}${cut}:`, ...lines.slice(-MOST_EVIDENCE_LINES).map((line) => `| ${line}`)];
}

function gateLines(gate: Gate, isLatest: boolean): string[] {
  const { name, status, summary, evidence, tests = [], objections = [] } = gate;
  const shown = status === 'failed' && isLatest ? evidence.flatMap(evidenceLines) : [];
  return [
    `  ${status.replace('_', ' ').padEnd(8)}${GATE_LABELS[name]}: ${summary}`,
    ...tests.map((test) => `          - ${describeGateTest(name, test)}`),
    ...objections.flatMap(({ summary: change, allowed }) =>
      allowed ? `          + ${change} ${describeLeave(allowed)}` : [],
    ),
    ...shown.map((line) => `          ${line}`),
  ];
}

function attemptLines(attempt: RunReport['attempts'][number], isLatest: boolean): string[] {
  const { number, outcome, reasons, proof } = attempt;
  return [
    `Attempt ${number}: ${outcome}${outcome === 'accepted' && proof ? `, ${proof.level}` : ''}`,
    ...(proof?.gates.flatMap((gate) => gateLines(gate, isLatest)) ?? []),
    ...(proof ? describeSandbox(proof) : []).map((line) => `  ${line}`),
    ...(proof?.verdicts ?? []).map(
      (one) => `  ${one.taskId} ${describeVerdict(one)}: ${one.reason}`,
    ),
    ...(proof?.alsoFixed ?? []).map(
      ({ taskId, reason }) => `  ${taskId} was not approved, and is resolved too: ${reason}`,
    ),
    ...(proof?.gates.some(({ status }) => status === 'failed') ? [] : reasons.map((r) => `  ${r}`)),
  ];
}

function objectionLines({ kind, summary, declared, lines }: Objection): string[] {
  return [
    `  ${kind}: ${summary}`,
    ...(declared ? [`    The fixer says: ${declared}`] : []),
    ...(lines ? lines.trimEnd().split('\n') : []).map((line) => `    | ${line}`),
  ];
}

/** What `fixpoint accept` would allow, with the exact lines. */
function questionLines({ attempts, run }: RunReport): string[] {
  const attempt = attempts.findLast(({ questions }) => questions.length > 0);
  if (!attempt) return [];
  return [
    `Only these objections have stopped attempt ${attempt.number}:`,
    ...attempt.questions.flatMap(objectionLines),
    `If the changes are right: fixpoint accept ${run.id} --reason "…"`,
  ];
}

function workLines({ agent_work: work }: RunReport): string[] {
  if (!work) return [];
  const fix = work.fix_proof;
  return [
    "The agent's work:",
    ...work.gates.flatMap((gate) => gateLines(gate, true)),
    ...(fix ? [`Its fix of earlier tasks: ${fix.level}`] : []),
    ...(fix?.gates.flatMap((gate) => gateLines(gate, true)) ?? []),
  ];
}

function fileLines({ files }: RunReport): string[] {
  if (files.length === 0) return [];
  const skipped = files.filter(({ status }) => status === 'skipped');
  const reused = files.filter(({ status }) => status === 'reused').length;
  const reviewed = files.length - skipped.length - reused;
  const unlisted = skipped.length - MOST_SKIPPED_FILES;
  return [
    `Files: ${reviewed} reviewed, ${reused} reused, ${skipped.length} skipped`,
    ...skipped.slice(0, MOST_SKIPPED_FILES).map(({ path, reason }) => `  ${path}: ${reason}`),
    ...(unlisted > 0 ? [`  and ${unlisted} more, listed by --json`] : []),
  ];
}

function closingLines({ run }: RunReport, url: string | null): string[] {
  const { calls, inputTokens, outputTokens, costUsd } = run.usage;
  const cost = costUsd === null ? 'cost unknown' : `$${costUsd.toFixed(2)}`;
  const next = NEXT_STEP[run.state]?.(run.id);
  return [
    ...run.warnings.map((warning) => `Warning: ${warning}`),
    calls > 0 &&
      `${count(calls, 'model call')}, ${count(inputTokens + outputTokens, 'token')}, ${cost}`,
    run.fix_branch && `Fix branch: ${run.fix_branch}`,
    run.unpushed &&
      `The fix is only in Fixpoint's own clone, ${run.unpushed.clone}.\n` +
        `To push it to ${run.branch} at ${run.unpushed.url}: fixpoint push ${run.id}`,
    run.problem,
    run.superseded_by &&
      `Run ${run.superseded_by} has followed this one, and speaks for the branch now.`,
    next && `Next: ${next}`,
    url && `${url}/runs/${run.id}`,
  ].filter((line) => typeof line === 'string');
}

function formatReport(report: RunReport, url: string | null): string {
  const { run } = report;
  const paragraphs = [
    [`Run ${run.id}: ${STATE_LABELS[run.state]}`, `${run.branch} at ${shortCommit(run.commit)}`],
    ...report.reviews.map((review) => reviewLines(review, report)),
    carriedLines(report),
    run.reviewers
      .filter(({ status }) => status === 'not_applicable')
      .map(({ type, reason }) => `${type}: not applicable. ${reason}`),
    fileLines(report),
    oldFailureLines(report),
    workLines(report),
    ...report.attempts.map((attempt) => attemptLines(attempt, attempt === report.attempts.at(-1))),
    questionLines(report),
    closingLines(report, url),
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

export interface JsonOption {
  json?: boolean;
}

/** Gives the command's exit status. */
export function printRun(session: Session, report: RunReport, { json }: JsonOption): number {
  if (json) {
    for (const warning of report.run.warnings) tell(`Warning: ${warning}`);
    if (report.run.problem) tell(report.run.problem);
    printJson(report);
  } else {
    print(formatReport(report, session.url));
  }
  return exitStatusOf(report.run.state);
}
