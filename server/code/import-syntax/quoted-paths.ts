import { posix } from 'node:path';
import { findKinds, partsOf, type SyntaxNode } from '@/server/code/syntax';
import { fileImport, pathIn, unquoted, type Binding, type Import } from './import';

/** Without an alias this takes a package to be named after its folder, as nearly all are. */
function goBindings(specifier: string, alias: string | undefined): Binding[] {
  if (alias === '_') return [];
  const local = alias ?? posix.basename(specifier.replace(/[/.]v\d+$/, ''));
  return [{ imported: '*', local: local === '.' ? '*' : local }];
}

export function goImports(root: SyntaxNode): Import[] {
  return findKinds(root, 'import_spec').flatMap((spec): Import[] => {
    const path = spec.field('path');
    if (!path) return [];
    const specifier = unquoted(path);
    return [
      { specifier, form: 'folder', bindings: goBindings(specifier, spec.field('name')?.text()) },
    ];
  });
}

export function rubyImports(root: SyntaxNode): Import[] {
  const method = { field: 'method', regex: '^(require|require_relative|autoload)$' };
  return root
    .findAll({ rule: { kind: 'call', has: method } })
    .flatMap((call) => pathIn(call.field('arguments'), 'string'))
    .map((path) => fileImport(path));
}

export function cImports(root: SyntaxNode): Import[] {
  return findKinds(root, 'preproc_include', 'preproc_call').flatMap((node) => {
    // To this grammar, Objective-C's `#import` is an unknown directive followed by plain text.
    const isImport = node.field('directive')?.text() === '#import';
    const written = node.field(isImport ? 'argument' : 'path')?.text() ?? '';
    const path = /^["<]([^">]+)/.exec(written)?.[1];
    return path ? [fileImport(path)] : [];
  });
}

export function cssImports(root: SyntaxNode): Import[] {
  return findKinds(root, 'import_statement')
    .flatMap((rule) => pathIn(partsOf(rule)[0], 'string_value'))
    .map((path) => fileImport(path));
}
