import { git } from './run-git';

export interface GitObject {
  id: string;
  type: string;
  size: number;
}

/** What each name, such as an id or `commit:path`, stands for. A missing object is left out. */
export async function lookUpObjects(
  repo: string,
  names: string[],
): Promise<Map<string, GitObject>> {
  // Git takes one name a line.
  const asked = [...new Set(names)].filter((name) => !/[\r\n]/.test(name));
  const objects = new Map<string, GitObject>();
  if (asked.length === 0) return objects;
  const input = `${asked.join('\n')}\n`;
  const answers = (await git(repo, ['cat-file', '--batch-check'], { input })).split('\n');
  for (const [index, name] of asked.entries()) {
    const [, id, type, size] = /^([\da-f]+) (\w+) (\d+)$/.exec(answers[index] ?? '') ?? [];
    if (id && type) objects.set(name, { id, type, size: Number(size) });
  }
  return objects;
}
