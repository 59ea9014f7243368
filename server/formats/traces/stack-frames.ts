import type { CodeFrame } from '@/server/domain/reviews/trace';

const PYTHON_FRAME = /^[ |]*File "([^"]+)", line (\d+)/;
const NODE_FRAME = /^\s+at (?:[^(]*\(|async )?(?:file:\/\/)?([^()]+):(\d+):\d+\)?$/;
const LONGEST_FRAME = 1000;

/** The frames of a Python or Node stack trace, innermost first. */
export function stackFrames(stackTrace: string): CodeFrame[] {
  const lines = stackTrace.split(/\r?\n/).map((line) => line.slice(0, LONGEST_FRAME));
  const python: CodeFrame[] = [];
  const node: CodeFrame[] = [];
  for (const [index, text] of lines.entries()) {
    const [, path, line] = PYTHON_FRAME.exec(text) ?? NODE_FRAME.exec(text) ?? [];
    if (!path) continue;
    const frame = { path: path.replaceAll('\\', '/'), line: Number(line) };
    if (PYTHON_FRAME.test(text)) {
      const code = /^(?:\s*\|)? {4,}(\S.*)/.exec(lines[index + 1] ?? '')?.[1];
      python.push({ ...frame, code: code?.trim() ?? null });
    } else {
      node.push({ ...frame, code: null });
    }
  }
  return [...python.reverse(), ...node];
}
