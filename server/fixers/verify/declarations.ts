import { toObjectionKind, type ObjectionKind } from '@/server/domain/runs/objections';

// A model may set the line as a list item, in bold or as code.
const DECLARATION = /^[ \t*`>-]*DECLARE[ :*]+`?([\w-]+)[`*]*:[`*]*[ \t]*(\S.*?)[ \t`]*$/gim;

/** The kinds of change that a fixer's note owns up to, each with its reason. */
export function declarationsIn(note: string): Map<ObjectionKind, string> {
  const declarations = new Map<ObjectionKind, string>();
  for (const [, word = '', reason = ''] of note.matchAll(DECLARATION)) {
    const kind = toObjectionKind(word);
    if (kind) declarations.set(kind, [declarations.get(kind), reason].filter(Boolean).join(' '));
  }
  return declarations;
}
