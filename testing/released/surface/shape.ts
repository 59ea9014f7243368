/**
 * What a value looks like. Text lists scalar types and literals: `"open" | number | null`.
 * An object lists fields: `name?` may be left out, `[]` is each item, and `*` is any key.
 * A list holds alternatives.
 */
export type Shape = string | Fields | Shape[];
export type Fields = { [name: string]: Shape };

export function alternativesOf(shape: Shape): (string | Fields)[] {
  if (Array.isArray(shape)) return shape.flatMap(alternativesOf);
  return typeof shape === 'string' ? shape.split(' | ') : [shape];
}

export function anyOf(shapes: Shape[]): Shape {
  const byText = new Map(alternativesOf(shapes).map((one) => [JSON.stringify(one), one]));
  const scalars = [...byText.values()].filter((one) => typeof one === 'string');
  const objects = [...byText.values()].filter((one) => typeof one !== 'string');
  const all = scalars.length > 0 ? [scalars.join(' | '), ...objects] : objects;
  return all.length > 1 ? all : (all[0] ?? 'unknown');
}

interface JsonSchema {
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  required?: string[];
}

export function shapeOfSchema(jsonSchema: object): Shape {
  const schema: JsonSchema = jsonSchema;
  const { type = 'unknown', required = [] } = schema;
  const options = schema.anyOf ?? schema.oneOf;
  if (options) return anyOf(options.map(shapeOfSchema));
  const literals = 'const' in schema ? [schema.const] : schema.enum;
  if (literals) return anyOf(literals.map((literal) => JSON.stringify(literal)));
  if (type === 'array') return { '[]': shapeOfSchema(schema.items ?? {}) };
  if (type !== 'object') return anyOf([type].flat().map((t) => t.replace('integer', 'number')));
  return Object.fromEntries(
    Object.entries(schema.properties ?? {}).map(([name, field]) => [
      required.includes(name) ? name : `${name}?`,
      shapeOfSchema(field),
    ]),
  );
}

/** Every field that any of the values has. A null shows that a field exists, but not its type. */
export function shapeOfValues(values: unknown[]): Shape {
  const present = values.filter((value) => value !== null && value !== undefined);
  const lists = present.filter((value) => Array.isArray(value));
  if (lists.length > 0) return { '[]': shapeOfValues(lists.flat()) };
  const objects = present.filter((value) => typeof value === 'object') as Record<string, unknown>[];
  if (objects.length === 0) return anyOf(present.map((value) => typeof value));
  const names = [...new Set(objects.flatMap(Object.keys))];
  return Object.fromEntries(
    names.map((name) => [name, shapeOfValues(objects.map((object) => object[name]))]),
  );
}
