import { findKinds, partsOf, type SyntaxNode } from '@/server/code/syntax';
import {
  binding,
  childOf,
  fileImport,
  pathIn,
  unquoted,
  type Binding,
  type Import,
} from './import';

const LOADERS = ['require', 'import'];
const RESOLVERS = ['require.resolve', 'import.meta.resolve'];

function clauseBindings(part: SyntaxNode): Binding[] {
  if (part.is('identifier')) return [binding('default', part)];
  if (part.is('namespace_import')) return [binding('*', partsOf(part)[0])];
  return partsOf(part).flatMap((specifier) => {
    const name = specifier.field('name');
    if (!name) return [];
    return [binding(name.is('string') ? unquoted(name) : name.text(), specifier.field('alias'))];
  });
}

function statementImports(node: SyntaxNode): Import[] {
  const source = node.field('source');
  if (!source) return [];
  const bindings = node.is('import_require_clause')
    ? [binding('*', partsOf(node)[0])]
    : partsOf(childOf(node, 'import_clause')).flatMap(clauseBindings);
  return [fileImport(unquoted(source), bindings)];
}

function withoutDefault(pattern: SyntaxNode | null): SyntaxNode | null {
  return pattern?.field('left') ?? pattern;
}

function propertyBindings(property: SyntaxNode): Binding[] {
  const key = property.field('key');
  const local = withoutDefault(key ? property.field('value') : property);
  if (!local?.is('identifier') && !local?.is('shorthand_property_identifier_pattern')) return [];
  return [binding((key ?? local).text(), local)];
}

/** The variables that take `value`, which is the module or its member `imported`. */
function assignedBindings(value: SyntaxNode, imported = '*'): Binding[] {
  const parent = value.parent();
  if (!parent) return [];
  const kind = String(parent.kind());
  if (/^(await|parenthesized|as)_expression$/.test(kind)) return assignedBindings(parent, imported);
  if (kind === 'member_expression' && imported === '*') {
    return assignedBindings(parent, parent.field('property')?.text());
  }
  const target = kind === 'variable_declarator' ? parent.field('name') : null;
  if (target?.kind() === 'identifier') return [binding(imported, target)];
  const takesMembers = target?.kind() === 'object_pattern' && imported === '*';
  return takesMembers ? partsOf(target).flatMap(propertyBindings) : [];
}

function callImports(call: SyntaxNode): Import[] {
  const callee = (call.field('function') ?? call.field('constructor'))?.text() ?? '';
  const [path, base] = partsOf(call.field('arguments'));
  if (callee === 'URL' && base?.text() !== 'import.meta.url') return [];
  const bindings = LOADERS.includes(callee) ? assignedBindings(call) : [];
  return pathIn(path, 'string', 'template_string').map((name) => fileImport(name, bindings));
}

const CALLEE = `^(${[...LOADERS, ...RESOLVERS].join('|').replaceAll('.', '\\.')})$`;
const MAY_CALL = /\brequire\b|\bimport\s*[(./]/;

export function javascriptImports(root: SyntaxNode): Import[] {
  const statements = findKinds(
    root,
    'import_statement',
    'import_require_clause',
    'export_statement',
  );
  if (!MAY_CALL.test(root.text())) return statements.flatMap(statementImports);
  const calls = root.findAll({
    rule: {
      any: [
        { kind: 'call_expression', has: { field: 'function', regex: CALLEE } },
        { kind: 'new_expression', has: { field: 'constructor', regex: '^URL$' } },
      ],
    },
  });
  return [...statements.flatMap(statementImports), ...calls.flatMap(callImports)];
}
