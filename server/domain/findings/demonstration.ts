import * as z from 'zod';

/** What a review finds by running the code, with no model. */
export const EXPERIMENTS = ['broken_test', 'bent_test', 'untested_change', 'mutant'] as const;
export type Experiment = (typeof EXPERIMENTS)[number];

export const demonstrationSchema = z.object({
  kind: z.enum([...EXPERIMENTS, 'reproduction']),
  /** The line of `checks` or `setup` that showed it. */
  command: z.string(),
  output: z.string(),
  /** What was applied to the reviewed commit first. */
  patch: z.string().optional(),
  /** The tests that fail, and must pass after a fix. */
  tests: z
    .array(z.object({ id: z.string(), name: z.string(), file: z.string().nullable() }))
    .optional(),
  /** A patch that takes back the few lines which broke them. */
  undo: z.string().optional(),
  /** The commit of an earlier bug fix that an untested change takes back. */
  lost_fix: z.string().optional(),
});

/** How a finding was shown by running code. */
export type Demonstration = z.infer<typeof demonstrationSchema>;

export const DEMONSTRATION_LABELS: Record<Demonstration['kind'], string> = {
  broken_test: 'A check fails on this branch',
  bent_test: 'The old test fails on the new code',
  untested_change: 'The tests pass with the change undone',
  mutant: 'The tests pass with this fault put in',
  reproduction: 'A new test fails on this branch',
};

/** Whether it shows tests that pass where one should fail, so that its fix is a test. */
export function showsGap({ kind }: Demonstration): boolean {
  return kind === 'untested_change' || kind === 'mutant';
}

/** A patch for people to read: its files' names and its lines, without git's other headings. */
export function changesIn(patch: string): string {
  return patch.replace(
    /^diff --git a\/.* b\/(.*)\n(?:[^@\n].*\n)*?(?=@@|diff --git|$(?![^]))/gm,
    '@ $1\n',
  );
}

/** Shell lines that repeat it in a checkout of the reviewed commit, and take the patch out again. */
export function scriptFor({ command, patch }: Demonstration): string {
  if (!patch) return command;
  let end = 'PATCH';
  while (patch.includes(end)) end += '_';
  return [
    '(',
    'cd "$(git rev-parse --show-toplevel)" && patch=$(mktemp) || exit',
    `cat > "$patch" <<'${end}'`,
    `${patch.replace(/\n?$/, '\n')}${end}`,
    'git apply "$patch" || exit',
    `trap 'git apply -R "$patch"' EXIT`,
    `(\n${command}\n)`,
    ')',
  ].join('\n');
}
