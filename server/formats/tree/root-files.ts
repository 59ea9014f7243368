import { readFileSync } from 'node:fs';
import * as z from 'zod';
import { packagePath } from '@/server/platform/package-root';
import { INDEX_FILE, SCHEMA_FILE, SUMMARY_FILE, type TreeFiles } from './tree-paths';
import { indexEntry, writeIndex } from './write-index';

const summarySchema = z.object({ branch: z.string(), generated: z.string().catch('') });

type BranchFile = [path: string, bytes: Buffer];

/**
 * The description of the format, and the index over it and the branches' files. Of each file only
 * its entry is kept, so that a tree of any size can pass through.
 */
export async function rootFiles(
  branches: Iterable<BranchFile> | AsyncIterable<BranchFile>,
): Promise<TreeFiles> {
  const template = readFileSync(packagePath('server/formats/tree', SCHEMA_FILE), 'utf8');
  // A checkout on Windows may have changed its line ends.
  const schema = template.replaceAll('\r\n', '\n');
  const entries = [indexEntry(SCHEMA_FILE, Buffer.from(schema))];
  let generated = '';
  for await (const [path, bytes] of branches) {
    entries.push(indexEntry(path, bytes));
    const summary = path.endsWith(`/${SUMMARY_FILE}`) ? readSummary(bytes) : null;
    if (summary && summary.generated > generated) generated = summary.generated;
  }
  return new Map([
    [SCHEMA_FILE, schema],
    [INDEX_FILE, writeIndex(entries, generated)],
  ]);
}

/** Null for a summary that another tool wrote in a shape of its own. */
export function readSummary(bytes: Buffer): z.infer<typeof summarySchema> | null {
  try {
    return summarySchema.parse(JSON.parse(bytes.toString()));
  } catch {
    return null;
  }
}
