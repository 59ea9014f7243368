import { lineEdits, linesOf } from './line-edits';

export function toLf(text: string): string {
  return text.replaceAll('\r\n', '\n');
}

/**
 * An edited text with the line ends of the original, where that has any CRLF. A line that stayed
 * keeps its own, and a new one ends like the line that it replaces or follows.
 */
export function withLineEndsOf(original: string, edited: string): string {
  if (!original.includes('\r\n')) return edited;
  const old = linesOf(original);
  const ended = old.filter((line) => line.endsWith('\n'));
  const parts: string[] = [];
  let next = 0;
  for (const { oldStart, removed, added } of lineEdits(toLf(original), toLf(edited))) {
    const at = oldStart - 1;
    const model = ended[removed.length > 0 ? at : Math.max(at - 1, 0)] ?? ended.at(-1);
    const lineEnd = model?.endsWith('\r\n') ? '\r\n' : '\n';
    parts.push(old.slice(next, at).join(''), added.join('').replaceAll('\n', lineEnd));
    next = at + removed.length;
  }
  return [...parts, ...old.slice(next)].join('');
}
