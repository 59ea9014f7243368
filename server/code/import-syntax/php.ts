import { findKinds, partsOf, type SyntaxNode } from '@/server/code/syntax';
import { childOf, fileImport, memberImport, pathIn, type Import } from './import';

const LOADS = ['require', 'require_once', 'include', 'include_once'];

function namespaceImports(declaration: SyntaxNode): Import[] {
  const group = childOf(declaration, 'namespace_name');
  const prefix = group ? `${group.text()}\\` : '';
  return findKinds(declaration, 'namespace_use_clause').map((clause) => {
    const [name, alias] = partsOf(clause);
    return memberImport(prefix + (name?.text() ?? ''), '\\', alias);
  });
}

/** A class's `use` of a trait, which needs no other import within one namespace. */
function traitImports(declaration: SyntaxNode): Import[] {
  const traits = partsOf(declaration).filter((part) => !part.is('use_list'));
  return traits.map((name) => memberImport(name.text(), '\\'));
}

export function phpImports(root: SyntaxNode): Import[] {
  const loads = findKinds(root, ...LOADS.map((word) => `${word}_expression`));
  return [
    ...findKinds(root, 'namespace_use_declaration').flatMap(namespaceImports),
    ...findKinds(root, 'use_declaration').flatMap(traitImports),
    ...loads
      .flatMap((load) => pathIn(load, 'string', 'encapsed_string'))
      .map((path) => fileImport(path)),
  ];
}
