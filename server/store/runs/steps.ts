import type { StepKind } from '@/server/domain/runs/state-machine';
import type { Store } from '@/server/store/database/database';
import type { Prisma, Span, Step } from '@/server/store/generated/client';

export type { Span, Step };

export const LEASE_SECONDS = 15;

const UNFINISHED: Prisma.StepWhereInput = { status: { in: ['pending', 'running'] } };

export async function enqueueStep(
  tx: Store,
  step: { runId: string; kind: StepKind; actor: string },
): Promise<void> {
  const { id } = await tx.sql.step.create({ data: step });
  await tx.queue.send(tx.sql, id);
}

/** A run has at most one. */
export function unfinishedStep(store: Store, runId: string): Promise<Step | null> {
  return store.sql.step.findFirst({ where: { runId, ...UNFINISHED } });
}

export function stepsOfRun(store: Store, runId: string): Promise<(Step & { spans: Span[] })[]> {
  return store.sql.step.findMany({
    where: { runId },
    orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
    include: { spans: { orderBy: { startedAt: 'asc' } } },
  });
}

export function findStep(store: Store, id: string): Promise<Step | null> {
  return store.sql.step.findUnique({ where: { id } });
}

/** `idleSeconds` is set on a takeover: the time since the last worker's last heartbeat. */
type ClaimedStep = Step & { idleSeconds: number | null };

/** Takes a step that is waiting or whose lease ran out. Leases use the database's clock alone. */
export async function claimStep(store: Store, id: string): Promise<ClaimedStep | null> {
  const [step] = await store.sql.$queryRaw<ClaimedStep[]>`
    WITH earlier AS (SELECT "leaseUntil" AS lease FROM "Step" WHERE id = ${id})
    UPDATE "Step"
    SET status = 'running',
        token = token + 1,
        takeovers = takeovers + (status = 'running')::int,
        "leaseUntil" = now() + make_interval(secs => ${LEASE_SECONDS}),
        "startedAt" = coalesce("startedAt", now())
    WHERE id = ${id} AND (status = 'pending' OR (status = 'running' AND "leaseUntil" < now()))
    RETURNING *,
      (SELECT extract(epoch FROM now() - lease)::float8 + ${LEASE_SECONDS} FROM earlier) AS "idleSeconds"`;
  return step ?? null;
}

/** False once the step was cancelled or taken over. */
export async function renewLease(store: Store, { id, token }: Step): Promise<boolean> {
  const renewed = await store.sql.$executeRaw`
    UPDATE "Step" SET "leaseUntil" = now() + make_interval(secs => ${LEASE_SECONDS})
    WHERE id = ${id} AND token = ${token} AND status = 'running'`;
  return renewed === 1;
}

/** Ends a step, or hands it back as `pending`. False if the caller no longer holds its lease. */
export async function leaveStep(
  store: Store,
  { id, token }: Step,
  status: 'done' | 'failed' | 'pending',
): Promise<boolean> {
  const { count } = await store.sql.step.updateMany({
    where: { id, token, status: 'running' },
    data: { status, leaseUntil: null, finishedAt: status === 'pending' ? null : new Date() },
  });
  return count === 1;
}

export async function saveTrials(
  store: Store,
  { id, token }: Step,
  data: Pick<Step, 'trials' | 'diedIn'>,
): Promise<void> {
  await store.sql.step.updateMany({ where: { id, token }, data });
}

/** Marks as failed what a step was doing when its process died, and returns those spans' names. */
export async function failOpenSpans(store: Store, stepId: string): Promise<string[]> {
  const spans = await store.sql.span.updateManyAndReturn({
    where: { stepId, finishedAt: null, failed: false },
    data: { failed: true },
  });
  return [...new Set(spans.map(({ name }) => name))].sort();
}

export async function cancelSteps(tx: Store, runId: string): Promise<void> {
  await tx.sql.step.updateMany({
    where: { runId, ...UNFINISHED },
    data: { status: 'cancelled', leaseUntil: null, finishedAt: new Date() },
  });
}

/**
 * Rebuilds the queue from the table: every step that nobody is working on gets a job. The oldest
 * comes first, or a process that keeps being killed might never get to it.
 */
export async function requeueIdleSteps(store: Store): Promise<void> {
  const idle = await store.sql.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Step"
    WHERE status = 'pending' OR (status = 'running' AND "leaseUntil" < now())
    ORDER BY "createdAt"`;
  for (const { id } of idle) await store.queue.send(store.sql, id);
}

/** For the embedded database, where a lease found at opening can only be a dead process's. */
export async function expireLeases(store: Store): Promise<void> {
  await store.sql.$executeRaw`
    UPDATE "Step" SET "leaseUntil" = least(now(), "leaseUntil") - interval '1 second'
    WHERE status = 'running'`;
}

export async function liveLeases(store: Store): Promise<Pick<Step, 'id' | 'token'>[]> {
  return store.sql.$queryRaw`
    SELECT id, token FROM "Step" WHERE status = 'running' AND "leaseUntil" >= now()`;
}

export async function saveSpans(tx: Store, spans: Span[]): Promise<void> {
  if (spans.length === 0) return;
  await tx.sql.span.deleteMany({ where: { id: { in: spans.map(({ id }) => id) } } });
  await tx.sql.span.createMany({ data: spans });
}
