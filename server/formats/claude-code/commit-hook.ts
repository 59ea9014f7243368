const SHEBANG = '#!/bin/sh\n';
const OUR_LINE = /^.* # fixpoint: .*\n/m;
const SHELL = /^#!.*\b(ba|da|z|k)?sh\b.*\n/;

/** The script without our line; empty when nothing else is left. */
export function removeCommitHook(script: string): string {
  const rest = script.replace(OUR_LINE, '');
  return rest === SHEBANG && rest !== script ? '' : rest;
}

/**
 * A post-commit script that also starts `command`, detached and silent. The line comes first,
 * since the rest may end with `exit`. Null for a script in another language than the shell's.
 */
export function addCommitHook(script: string, command: string): string | null {
  const rest = removeCommitHook(script) || SHEBANG;
  const shebang = SHELL.exec(rest)?.[0] ?? '';
  if (!shebang && (rest.startsWith('#!') || rest.includes('\0'))) return null;
  const start = `(commit=$(git rev-parse HEAD); nohup ${command} --commit "$commit" &)`;
  const line = `${start} </dev/null >/dev/null 2>&1 || : # fixpoint: queue a review\n`;
  return shebang + line + rest.slice(shebang.length);
}

/** The command that our line starts, or null if the script has none. */
export function commitHookIn(script: string): string | null {
  return /nohup (.*) --commit/.exec(OUR_LINE.exec(script)?.[0] ?? '')?.[1] ?? null;
}
