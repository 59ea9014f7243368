import { cpSync, existsSync, renameSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { tempFolder } from './temp-folder';

/**
 * For tests of migrations and restoring. Its embedded database is a copy, because creating one
 * takes seconds.
 */
export async function unmigratedDataFolder() {
  const template = join(tmpdir(), 'fixpoint-empty-database');
  if (!existsSync(template)) {
    const draft = join(tempFolder(), 'database');
    await (await PGlite.create(draft)).close();
    try {
      renameSync(draft, template);
    } catch (error) {
      if (!existsSync(template)) throw error;
    }
  }
  const home = tempFolder();
  cpSync(template, join(home, 'database'), { recursive: true });
  return home;
}
