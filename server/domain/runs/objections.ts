/** Changes that an honest fix may need, and that a cheat would make too. Only a person can tell. */
export const OBJECTION_LABELS = {
  changed_expectation: 'Changed expectation',
  deleted_test: 'Deleted or skipped test',
  suppression: 'Suppression comment',
  new_dependency: 'New or changed dependency',
  check_settings: 'Change to how checks run',
  unrelated_file: 'File further afield',
  removed_code: 'Removed code',
  failing_check: 'Check that was already failing',
} as const;

export type ObjectionKind = keyof typeof OBJECTION_LABELS;

export const OBJECTION_KINDS = Object.keys(OBJECTION_LABELS) as ObjectionKind[];

/** Reads a kind as people type it, such as `Deleted-Test`. */
export function toObjectionKind(text: string): ObjectionKind | undefined {
  const typed = text.toLowerCase().replaceAll('-', '_');
  return OBJECTION_KINDS.find((kind) => kind === typed);
}

/** Who let an objection pass. For `rule`, `by` is the rule whose suggestion asks for the change. */
export type Leave =
  | { how: 'beforehand' | 'guidance' | 'rule'; by: string }
  | { how: 'accepted'; by: string; reason: string };

export interface Objection {
  kind: ObjectionKind;
  /** Null where it comes from running the checks. */
  file: string | null;
  summary: string;
  /** The part of the patch, or of the results, that a person needs to see. */
  lines: string;
  /** The fixer's reason for the change. It brings the change to a person, and grants nothing. */
  declared?: string;
  allowed?: Leave;
}

/** What a person has said that a fix may do. `guidance` only records who wrote the guidance. */
export type Allowance =
  | { how: 'beforehand'; by: string; kind: ObjectionKind }
  | { how: 'guidance'; by: string }
  | { how: 'accepted'; by: string; reason: string; kind: ObjectionKind; file: string | null };

export function isOpen({ allowed }: Objection): boolean {
  return allowed === undefined;
}

export function leaveFor(
  { kind, file }: Pick<Objection, 'kind' | 'file'>,
  allowances: Allowance[],
): Leave | undefined {
  for (const allowance of allowances) {
    if (allowance.how === 'guidance' || allowance.kind !== kind) continue;
    const { by } = allowance;
    if (allowance.how === 'beforehand') return { how: 'beforehand', by };
    if (allowance.file === file) return { how: 'accepted', by, reason: allowance.reason };
  }
  return undefined;
}

export function withLeave(objection: Objection, allowances: Allowance[]): Objection {
  const allowed = objection.allowed ?? leaveFor(objection, allowances);
  return allowed ? { ...objection, allowed } : objection;
}

export function allowedKinds(allowances: Allowance[]): ObjectionKind[] {
  return allowances.flatMap((allowance) => (allowance.how === 'beforehand' ? allowance.kind : []));
}

/** The allowances after a person's decision. What the decision leaves out stays as it was. */
export function allowancesAfter(
  earlier: Allowance[],
  { by, allow, hasNewGuidance }: { by: string; allow?: ObjectionKind[]; hasNewGuidance: boolean },
): Allowance[] {
  const kinds = [...new Set(allow ?? allowedKinds(earlier))].map(
    (kind): Allowance =>
      earlier.find((old) => old.how === 'beforehand' && old.kind === kind) ?? {
        how: 'beforehand',
        by,
        kind,
      },
  );
  const guide = earlier.filter(({ how }) => how === 'guidance');
  return [...kinds, ...(hasNewGuidance ? [{ how: 'guidance' as const, by }] : guide)];
}

/** Ends a sentence about an approval. */
export function describeAllowing(kinds: ObjectionKind[] = []): string {
  return kinds.length > 0 ? `, allowing ${kinds.join(', ')}` : '';
}

/** Another attempt would be wasted on it: the fixer means it, or cannot help it. */
export function isForAPerson({ kind, declared }: Objection): boolean {
  return declared !== undefined || kind === 'failing_check';
}

export function describeLeave(leave: Leave): string {
  switch (leave.how) {
    case 'beforehand':
      return `Allowed beforehand by ${leave.by}.`;
    case 'guidance':
      return `Asked for in the guidance of ${leave.by}.`;
    case 'rule':
      return `Asked for by the rule ${leave.by}.`;
    case 'accepted':
      return `Accepted by ${leave.by}: ${leave.reason}`;
  }
}
