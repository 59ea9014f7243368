import * as z from 'zod';
import { FixpointError } from '@/server/domain/errors';
import type { YamlValue } from '@/server/formats/read-yaml';
import { nearest, quote, type SourceFile } from '@/server/formats/source-file';
import { readScalar, Refusal } from './read-scalar';

const MAX_PROBLEMS_SHOWN = 20;

/** Reads YAML as the schema wants it, accepting people's spellings. Names every problem at once. */
export function readSettings<T>(file: SourceFile, node: YamlValue, schema: z.ZodType<T>): T {
  const reader = new SettingsReader(file);
  const value = reader.read(node, schema, '');
  const { problems } = reader;
  if (problems.length === 0) return schema.parse(value);
  const more = problems.length - MAX_PROBLEMS_SHOWN;
  const shown = [...problems.slice(0, MAX_PROBLEMS_SHOWN), ...(more > 0 ? [`${more} more.`] : [])];
  throw new FixpointError('bad_input', shown.join('\n'));
}

function isEmpty(node: YamlValue): boolean {
  return node.kind === 'scalar' && node.value === null;
}

class SettingsReader {
  readonly problems: string[] = [];

  constructor(private readonly file: SourceFile) {}

  read(node: YamlValue, schema: z.core.$ZodType, path: string): unknown {
    if (schema instanceof z.ZodOptional) return this.read(node, schema.unwrap(), path);
    if (schema instanceof z.ZodNullable) {
      return isEmpty(node) ? null : this.read(node, schema.unwrap(), path);
    }
    if (schema instanceof z.ZodUnion) {
      return this.read(node, optionFor(node, schema), path);
    }
    if (schema instanceof z.ZodObject) return this.readGroup(node, schema, path);
    if (schema instanceof z.ZodArray) return this.readList(node, schema, path);
    if (node.kind !== 'scalar') {
      const hint = node.kind === 'map' ? ' If the value has ": " in it, put it in quotes.' : '';
      return this.refuse(node.line, `${path} takes a single value, not a ${node.kind}.${hint}`);
    }
    if (isEmpty(node))
      return this.refuse(node.line, `${path} has no value. Give one or remove it.`);
    const value = readScalar(node.text, schema, path);
    return value instanceof Refusal ? this.refuse(node.line, value.message) : value;
  }

  private readGroup(node: YamlValue, schema: z.ZodObject, path: string): unknown {
    const keys = Object.keys(schema.shape);
    if (node.kind !== 'map' && !isEmpty(node)) {
      const name = path || 'The configuration';
      return this.refuse(node.line, `${name} takes indented keys, such as "${keys[0]}: …".`);
    }
    const prefix = path && `${path}.`;
    const group: Record<string, unknown> = {};
    for (const { key, line, value } of node.kind === 'map' ? node.entries : []) {
      if (keys.includes(key)) group[key] = this.read(value, schema.shape[key], prefix + key);
      else {
        const choice = findInGroups(schema, key) ?? nearest(key, keys);
        this.refuse(line, `Unknown key ${quote(prefix + key)}. Did you mean "${choice}"?`);
      }
    }
    for (const key of keys) {
      const isRequired = !(schema.shape[key] instanceof z.ZodOptional);
      if (isRequired && !(key in group)) this.refuse(node.line, `${path} needs "${key}".`);
    }
    return group;
  }

  private readList(node: YamlValue, schema: z.ZodArray, path: string): unknown {
    const items = itemsOf(node, schema);
    if (items.length === 0 && !schema.safeParse([]).success) {
      return this.refuse(node.line, `${path} needs at least one entry.`);
    }
    return items.map((item) => this.read(item, schema.element, path));
  }

  private refuse(line: number, message: string): undefined {
    this.problems.push(this.file.at(line, message));
  }
}

/** YAML reads the line `echo a: b` as a group. A key with a space in it gives that away. */
function optionFor(node: YamlValue, schema: z.ZodUnion): z.core.$ZodType {
  const isGroup = node.kind === 'map' && !node.entries.some(({ key }) => key.includes(' '));
  return schema.options.find((option) => option instanceof z.ZodObject === isGroup) ?? z.never();
}

function itemsOf(node: YamlValue, schema: z.ZodArray): YamlValue[] {
  if (node.kind === 'list') return node.items;
  if (isEmpty(node)) return [];
  if (node.kind === 'map' || !(schema.element instanceof z.ZodEnum)) return [node];
  return node.text.split(',').map((text) => ({ ...node, text }));
}

/** A key that is right, but lost its indentation. */
function findInGroups(schema: z.ZodObject, key: string): string | undefined {
  const name = Object.keys(schema.shape).find((candidate) => {
    const member: unknown = schema.shape[candidate];
    const group = member instanceof z.ZodOptional ? member.unwrap() : member;
    return group instanceof z.ZodObject && Object.hasOwn(group.shape, key);
  });
  return name && `${name}.${key}`;
}
