const FRAME = /^\s+at /;
const FOREIGN = /\bnode_modules\/|\bnode:|<anonymous>\)$/;

/** Without the last frames of a JavaScript stack, which show only how the runner called the test. */
export function trimStack(message: string): string {
  const lines = message.trimEnd().split('\n');
  const last = lines.findLastIndex((line) => !FRAME.test(line) || !FOREIGN.test(line));
  return FRAME.test(lines[last] ?? '') ? lines.slice(0, last + 1).join('\n') : message;
}
