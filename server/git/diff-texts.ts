import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { devNull, tmpdir } from 'node:os';
import { join } from 'node:path';
import { FixpointError } from '@/server/domain/errors';
import type { Hunk } from '@/server/domain/reviews/change';
import { hunksByBlobs } from '@/server/formats/unified-diff';
import { tryGit } from './run-git';

export interface TextPair {
  before: string;
  after: string;
}

const SIDES = ['before', 'after'] as const;
const DIFF = ['diff', '--no-index', '--text', '--no-ext-diff', '--no-textconv', '--no-renames'];

// Unlike diff-tree, this command obeys the user's diff settings.
const NO_SETTINGS = {
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CONFIG_COUNT: '0',
  GIT_CONFIG_PARAMETERS: '',
};

/** The hunks of each pair of texts, from one git process and outside any repository. */
export async function diffTexts(pairs: TextPair[]): Promise<Hunk[][]> {
  if (pairs.length === 0) return [];
  const folder = await mkdtemp(join(tmpdir(), 'fixpoint-diff-'));
  try {
    for (const side of SIDES) {
      await mkdir(join(folder, side));
      for (const [index, pair] of pairs.entries()) {
        await writeFile(join(folder, side, `${index}`), pair[side]);
      }
    }
    const env = { ...NO_SETTINGS, GIT_DIR: devNull };
    const { exitCode, stdout, stderr } = await tryGit(folder, [...DIFF, ...SIDES], { env });
    if (exitCode !== 0 && exitCode !== 1) {
      throw new FixpointError('unavailable', `git diff failed in ${folder}: ${stderr}`);
    }
    const hunks = pairs.map((): Hunk[] => []);
    for (const section of `\n${stdout.toString()}`.split('\ndiff --git a/before/').slice(1)) {
      hunks[Number.parseInt(section)] = [...hunksByBlobs(section).values()].flat();
    }
    return hunks;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
