import type pg from 'pg';
import { quote } from './catalogue';

const PATH_COLUMNS = [
  ['Repository', 'path'],
  ['Repository', 'gitDir'],
  ['Run', 'checkout'],
  ['AgentSession', 'checkout'],
  ['AgentTask', 'checkout'],
] as const;

/** Makes the records of a repository follow it to another folder. */
export async function movePaths(client: pg.ClientBase, from: string, to: string): Promise<void> {
  if (from === to) return;
  for (const [table, name] of PATH_COLUMNS) {
    const column = quote(name);
    await client.query(
      `UPDATE ${quote(table)} SET ${column} = $2::text || substr(${column}, length($1::text) + 1)
       WHERE starts_with(${column} || '/', $1::text || '/')`,
      [from, to],
    );
  }
}
