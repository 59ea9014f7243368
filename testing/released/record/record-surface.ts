// Writes down what this checkout offers to programs. Run it once, on the commit of a release:
//   npx tsx testing/released/record/record-surface.ts <folder>
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document, isPair, visit, type YAMLMap } from 'yaml';
import { isolateEnvironment } from '@/testing/environment';
import { PARTS } from '@/testing/released/surface/parts';
import type { Fields } from '@/testing/released/surface/shape';

const SHORTEST_ALIAS = 200;

/** Spells out a long shape where it first appears, and refers to that afterwards. */
function toYaml(fields: Fields) {
  const document = new Document(fields, { aliasDuplicateObjects: false });
  const seen = new Map<string, { node: YAMLMap; name: string }>();
  visit(document, {
    Map(_key, node, ancestors) {
      const text = JSON.stringify(node);
      if (text.length < SHORTEST_ALIAS) return;
      const first = seen.get(text);
      if (first) return document.createAlias(first.node, first.name);
      const path = ancestors.filter(isPair).flatMap(({ key }) => String(key).match(/\w+/g) ?? []);
      seen.set(text, { node, name: `${path.at(-1)}-${seen.size}` });
    },
  });
  return document.toString({ lineWidth: 0, singleQuote: true });
}

isolateEnvironment();
const out = process.argv[2]!;
mkdirSync(out, { recursive: true });
for (const { name, read } of PARTS) writeFileSync(join(out, `${name}.yaml`), toYaml(await read()));
