import { randomBytes } from 'node:crypto';
import type { WorkBrief, WorkResult } from '@/server/domain/agent-work/work-brief';
import { FixpointError } from '@/server/domain/errors';
import type { FindingDraft } from '@/server/domain/findings/finding';
import type { ReviewerStatus } from '@/server/domain/reviews/review-type';
import type { Allowance } from '@/server/domain/runs/objections';
import type { OldFailures } from '@/server/domain/runs/old-failures';
import { UNFINISHED_STATES } from '@/server/domain/runs/state-machine';
import { addUsage, NO_USAGE, type Usage } from '@/server/domain/runs/usage';
import { DEFAULT_CONFIG, type Config, type ConfigLayer } from '@/server/domain/settings/config';
import type { Store } from '@/server/store/database/database';
import { fromJson, toJson } from '@/server/store/database/storable';
import type { Prisma, Run as RunRow } from '@/server/store/generated/client';

interface RunJson {
  settings: Config;
  commandLineConfig: ConfigLayer;
  reviewerStatuses: ReviewerStatus[];
  externalFindings: FindingDraft[];
  oldFailures: OldFailures | null;
  allowances: Allowance[];
  workBrief: WorkBrief | null;
  workResult: WorkResult | null;
}

export type Run = Omit<RunRow, keyof RunJson | keyof Usage> & RunJson & { usage: Usage };
export type RunFields = Partial<Omit<Run, 'id' | 'usage' | 'version' | 'lastEvent'>>;

export type NewRun = RunFields &
  Pick<Run, 'repositoryId' | 'topicId' | 'state' | 'title' | 'trigger' | 'reviewers'> &
  Pick<Run, 'branch' | 'onBranch' | 'checkout' | 'baseCommit' | 'commit' | 'uncommitted'> &
  Pick<Run, 'settings' | 'commandLineConfig'>;

export function toRun(row: RunRow): Run {
  const { calls, inputTokens, cachedTokens, outputTokens, costUsd, ...rest } = row;
  return {
    ...rest,
    // A run from an earlier release lacks the settings that were added since.
    settings: { ...DEFAULT_CONFIG, ...fromJson<ConfigLayer>(row.settings) } as Config,
    commandLineConfig: fromJson(row.commandLineConfig),
    reviewerStatuses: fromJson(row.reviewerStatuses),
    externalFindings: fromJson(row.externalFindings),
    oldFailures: fromJson(row.oldFailures),
    allowances: fromJson(row.allowances),
    workBrief: fromJson(row.workBrief),
    workResult: fromJson(row.workResult),
    usage: { calls, inputTokens, cachedTokens, outputTokens, costUsd },
  };
}

/** In the order given, with one statement for any number of runs. */
export async function insertRuns(tx: Store, runs: NewRun[]): Promise<Run[]> {
  const data = runs.map((run) => ({
    id: randomBytes(6).toString('hex'),
    fixStart: run.commit,
    warnings: [],
    ...run,
  }));
  const rows = await tx.sql.run.createManyAndReturn({ data: data as Prisma.RunCreateManyInput[] });
  const byId = new Map(rows.map((row) => [row.id, toRun(row)]));
  return data.flatMap(({ id }) => byId.get(id) ?? []);
}

export async function insertRun(tx: Store, run: NewRun): Promise<Run> {
  const [inserted] = (await insertRuns(tx, [run])) as [Run];
  return inserted;
}

function noSuchRun(id: string): FixpointError {
  return new FixpointError(
    'not_found',
    `There is no run "${id}". Use the id that "fixpoint review" printed, with the same data folder.`,
  );
}

/** Oldest first. */
export async function getRuns(store: Store, ids: string[]): Promise<Run[]> {
  const rows = await store.sql.run.findMany({
    where: { id: { in: ids } },
    orderBy: [{ createdAt: 'asc' }, { branch: 'asc' }],
  });
  return rows.map(toRun);
}

export async function getRun(store: Store, id: string): Promise<Run> {
  const [run] = await getRuns(store, [id]);
  if (run) return run;
  throw noSuchRun(id);
}

/** Reads runs and keeps others from changing them until the transaction ends. */
export async function lockRuns(tx: Store, ids: string[]): Promise<Run[]> {
  await tx.sql.$executeRaw`SELECT 1 FROM "Run" WHERE id = ANY(${ids}::text[]) FOR NO KEY UPDATE`;
  return getRuns(tx, ids);
}

export async function lockRun(tx: Store, id: string): Promise<Run> {
  const [run] = await lockRuns(tx, [id]);
  if (run) return run;
  throw noSuchRun(id);
}

export async function updateRun(tx: Store, id: string, fields: RunFields): Promise<Run> {
  const data = { ...fields, version: { increment: 1 } } as Prisma.RunUncheckedUpdateInput;
  return toRun(await tx.sql.run.update({ where: { id }, data }));
}

/** The version stays, since a decision that a person is about to make still holds. */
export async function setOldFailures(tx: Store, id: string, found: OldFailures): Promise<void> {
  await tx.sql.run.update({
    where: { id },
    data: { oldFailures: toJson(found) },
    select: { id: true },
  });
}

/** Give calls apart: their sum has no cost once one of them has no price. */
export async function addRunUsage(store: Store, id: string, ...calls: Usage[]): Promise<void> {
  const usage = calls.reduce(addUsage, NO_USAGE);
  await store.sql.run.update({
    where: { id },
    data: {
      calls: { increment: usage.calls },
      inputTokens: { increment: usage.inputTokens },
      cachedTokens: { increment: usage.cachedTokens },
      outputTokens: { increment: usage.outputTokens },
      costUsd: usage.costUsd === null ? null : { increment: usage.costUsd },
      knownCostUsd: { increment: calls.reduce((sum, { costUsd }) => sum + (costUsd ?? 0), 0) },
    },
    select: { id: true },
  });
}

export async function markFollowed(tx: Store, ids: string[], by: Pick<Run, 'id'>): Promise<void> {
  if (ids.length === 0) return;
  await tx.sql.run.updateMany({ where: { id: { in: ids } }, data: { supersededById: by.id } });
}

export async function idsOfRunsFollowedBy(
  store: Store,
  run: Pick<Run, 'id' | 'topicId'>,
): Promise<string[]> {
  const where = { topicId: run.topicId, supersededById: run.id };
  return (await store.sql.run.findMany({ where, select: { id: true } })).map(({ id }) => id);
}

export async function unfinishedRuns(store: Store, repositoryId: string): Promise<Run[]> {
  const where = { repositoryId, state: { in: UNFINISHED_STATES } };
  return (await store.sql.run.findMany({ where })).map(toRun);
}
