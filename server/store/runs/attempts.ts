import type { Allowance } from '@/server/domain/runs/objections';
import type { Proof } from '@/server/domain/runs/proof';
import type { Store } from '@/server/store/database/database';
import { fromJson, toJson } from '@/server/store/database/storable';
import type {
  Attempt as AttemptRow,
  AttemptGroup as GroupRow,
} from '@/server/store/generated/client';

export type AttemptGroup = Omit<GroupRow, 'proof'> & { proof: Proof | null };
export type Attempt = Omit<AttemptRow, 'proof' | 'keptProof' | 'allowances'> & {
  allowances: Allowance[];
  proof: Proof | null;
  keptProof: Proof | null;
  groups: AttemptGroup[];
};

type Proposal = Pick<GroupRow, 'taskIds' | 'fixer' | 'note' | 'error'> & { patch: Uint8Array };
type Judgement = Pick<GroupRow, 'outcome' | 'reasons'> & { proof: Proof };

function groupRows(
  groups: (Proposal & Partial<Judgement>)[],
): (Omit<GroupRow, 'attemptId' | 'proof'> & { proof?: ReturnType<typeof toJson> })[] {
  return groups.map((group, position) => ({
    position,
    taskIds: group.taskIds,
    fixer: group.fixer,
    patch: new Uint8Array(group.patch),
    note: group.note,
    error: group.error,
    outcome: group.outcome ?? null,
    reasons: group.reasons ?? [],
    proof: group.proof && toJson(group.proof),
  }));
}

export async function attemptsOfRun(store: Store, runId: string): Promise<Attempt[]> {
  const rows = await store.sql.attempt.findMany({
    where: { runId },
    orderBy: { number: 'asc' },
    include: { groups: { orderBy: { position: 'asc' } } },
  });
  return rows.map((row) => ({
    ...row,
    allowances: fromJson(row.allowances),
    proof: fromJson(row.proof),
    keptProof: fromJson(row.keptProof),
    groups: row.groups.map((group) => ({ ...group, proof: fromJson(group.proof) })),
  }));
}

export function countAttempts(store: Store, runId: string): Promise<number> {
  return store.sql.attempt.count({ where: { runId } });
}

export async function insertAttempt(
  tx: Store,
  attempt: Pick<Attempt, 'runId' | 'number' | 'start' | 'guidance' | 'allowances'>,
  proposals: Proposal[],
): Promise<void> {
  await tx.sql.attempt.create({
    data: {
      ...attempt,
      allowances: toJson(attempt.allowances),
      reasons: [],
      keptTasks: [],
      groups: { create: groupRows(proposals) },
    },
    select: { id: true },
  });
}

export async function judgeAttempt(
  tx: Store,
  id: string,
  result: Judgement & {
    groups: (Proposal & Judgement)[];
    kept: { patch: Uint8Array; taskIds: string[]; proof: Proof };
  },
): Promise<void> {
  await tx.sql.attempt.update({
    where: { id },
    data: {
      outcome: result.outcome,
      reasons: result.reasons,
      proof: toJson(result.proof),
      keptPatch: new Uint8Array(result.kept.patch),
      keptTasks: result.kept.taskIds,
      keptProof: toJson(result.kept.proof),
      groups: { deleteMany: {}, create: groupRows(result.groups) },
    },
    select: { id: true },
  });
}

/** Ends an attempt that was written but will now never be verified. */
export async function abandonAttempt(tx: Store, runId: string, reason: string): Promise<void> {
  const where = { runId, outcome: null };
  await tx.sql.attempt.updateMany({ where, data: { outcome: 'error', reasons: [reason] } });
}
