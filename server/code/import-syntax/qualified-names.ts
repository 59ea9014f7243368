import { findKinds, partsOf, type SyntaxNode } from '@/server/code/syntax';
import { binding, childOf, EVERY_NAME, memberImport, nameImport, type Import } from './import';

export function pythonImports(root: SyntaxNode): Import[] {
  return findKinds(root, 'import_statement', 'import_from_statement').flatMap((statement) => {
    const names = statement
      .fieldChildren('name')
      .map((node) => binding((node.field('name') ?? node).text(), node.field('alias')));
    const from = statement.field('module_name');
    if (!from) {
      return names.map(({ imported, local }) => nameImport(imported, [{ imported: '*', local }]));
    }
    return nameImport(from.text(), childOf(statement, 'wildcard_import') ? [EVERY_NAME] : names);
  });
}

export function javaImports(root: SyntaxNode): Import[] {
  return findKinds(root, 'import_declaration').flatMap((declaration) => {
    const name = childOf(declaration, 'scoped_identifier', 'identifier')?.text();
    if (!name) return [];
    return childOf(declaration, 'asterisk')
      ? nameImport(name, [EVERY_NAME])
      : memberImport(name, '.');
  });
}

export function kotlinImports(root: SyntaxNode): Import[] {
  return findKinds(root, 'import_header').flatMap((header) => {
    const name = childOf(header, 'identifier')?.text();
    if (!name) return [];
    if (childOf(header, 'wildcard_import')) return nameImport(name, [EVERY_NAME]);
    return memberImport(name, '.', partsOf(childOf(header, 'import_alias'))[0]);
  });
}

export function csharpImports(root: SyntaxNode): Import[] {
  return findKinds(root, 'using_directive').flatMap((directive) => {
    const name = partsOf(directive).at(-1)?.text();
    if (!name) return [];
    const alias = directive.field('name');
    return nameImport(name, [alias ? binding('*', alias) : EVERY_NAME]);
  });
}
