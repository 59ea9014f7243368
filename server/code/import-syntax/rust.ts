import { findKinds, type SyntaxNode } from '@/server/code/syntax';
import { binding, EVERY_NAME, memberImport, nameImport, type Import } from './import';

/** `a::{self, b}` names `a` and `a::b`. */
function joined(prefix: string, path: SyntaxNode | null | undefined): string {
  if (!prefix) return path?.text() ?? '';
  return !path || path.is('self') ? prefix : `${prefix}::${path.text()}`;
}

function treeImports(tree: SyntaxNode | null, prefix: string): Import[] {
  switch (tree?.kind()) {
    case undefined:
    case 'line_comment':
    case 'block_comment':
      return [];
    case 'use_list':
      return tree.namedChildren().flatMap((branch) => treeImports(branch, prefix));
    case 'scoped_use_list':
      return treeImports(tree.field('list'), joined(prefix, tree.field('path')));
    case 'use_wildcard':
      return [nameImport(joined(prefix, tree.namedChildren()[0]), [EVERY_NAME])];
    case 'use_as_clause':
      return [memberImport(joined(prefix, tree.field('path')), '::', tree.field('alias'))];
    default:
      return [memberImport(joined(prefix, tree), '::')];
  }
}

export function rustImports(root: SyntaxNode): Import[] {
  const items = findKinds(root, 'use_declaration', 'mod_item', 'extern_crate_declaration');
  return items.flatMap((item) => {
    const name = item.field('name');
    if (!name) return treeImports(item.field('argument'), '');
    // A module with a body lives in this file.
    if (item.field('body')) return [];
    return [nameImport(name.text(), [binding('*', item.field('alias') ?? name)])];
  });
}
