import { findKinds, type SyntaxNode } from '@/server/code/syntax';

/** A name that an import brings into a file. */
export interface Binding {
  /** The module's own name for it, or `*` for the module as a whole. */
  imported: string;
  /** What the file calls it, or `*` where all of the module's names come into scope. */
  local: string;
}

export interface Import {
  /** As written, less quotes: `./cart.js`, `shop.cart`, `crate::cart`. */
  specifier: string;
  /** What the specifier is: a file's path, a folder's path, or a module's qualified name. */
  form: 'file' | 'folder' | 'name';
  bindings: Binding[];
}

export const EVERY_NAME: Binding = { imported: '*', local: '*' };

export function binding(imported: string, alias?: SyntaxNode | null): Binding {
  return { imported, local: alias?.text() ?? imported };
}

export function unquoted(literal: SyntaxNode): string {
  return literal.text().slice(1, -1);
}

export function fileImport(specifier: string, bindings: Binding[] = []): Import {
  return { specifier, form: 'file', bindings };
}

export function nameImport(specifier: string, bindings: Binding[]): Import {
  return { specifier, form: 'name', bindings };
}

/** `shop.cart.Cart` takes `Cart` from `shop.cart`. A name of one part is a whole module. */
export function memberImport(name: string, separator: string, alias?: SyntaxNode | null): Import {
  const cut = name.lastIndexOf(separator);
  if (cut <= 0) return nameImport(name, [{ imported: '*', local: alias?.text() ?? name }]);
  return nameImport(name.slice(0, cut), [binding(name.slice(cut + separator.length), alias)]);
}

/** Of a computed path, such as `join(__dirname, 'cart.js')`, the last literal names the file. */
export function pathIn(expression: SyntaxNode | null | undefined, ...kinds: string[]): string[] {
  const literal = expression && findKinds(expression, ...kinds).at(-1);
  return literal ? [unquoted(literal)] : [];
}

export function childOf(node: SyntaxNode, ...kinds: string[]): SyntaxNode | undefined {
  return node.children().find((child) => kinds.includes(String(child.kind())));
}
