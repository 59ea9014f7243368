import { parse as parseToml } from 'smol-toml';
import * as z from 'zod';

export interface SuggestedCommands {
  setup: string[];
  checks: string[];
}

/** The files of one commit, by their paths from the repository's root. */
export interface Project {
  has(path: string): boolean;
  /** Null where the file is missing or is not text. */
  read(path: string): Promise<string | null>;
}

export const NOTHING: SuggestedCommands = { setup: [], checks: [] };

export type Table = Record<string, unknown>;
export const table = z.record(z.string(), z.unknown()).catch({});

/** The table under these keys, or an empty one. */
export function tableAt(document: unknown, ...keys: string[]): Table {
  return keys.reduce<Table>((outer, key) => table.parse(outer[key]), table.parse(document));
}

/** Null if it is missing or does not parse: a person confirms the result anyway. */
export async function readManifest(project: Project, path: string): Promise<unknown> {
  const text = (await project.read(path))?.replace(/^\uFEFF/, '');
  if (text === undefined) return null;
  try {
    return path.endsWith('.json') ? JSON.parse(text) : parseToml(text);
  } catch {
    return null;
  }
}
