import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { FixpointError } from '@/server/domain/errors';
import type { Environment } from '@/server/platform/environment';
import { tryLock, type FolderLock } from '@/server/platform/folder-lock';
import { isAlive, ownIdentity } from '@/server/platform/process-facts';
import { daysAgo } from '@/server/platform/retention';
import { removeFolder } from '@/server/workspace/worktree';

/** What is known of a finished install. */
export interface Facts {
  kilobytes: number;
  /** The folder that held its worktree and home, as the installer saw it. */
  madeAt: string;
  /** Its text files and links that name that folder. */
  mentions: string[];
  /** The repository that it was made for. Earlier versions did not note it. */
  repo?: string;
}

/** What an install left in its worktree and home. It is never written to again. */
export interface Layer extends Facts {
  folder: string;
}

const DEFAULT_GIGABYTES = 10;
// Requirements that are not pinned would otherwise never move on.
const MOST_DAYS = 7;
const RETRY_MS = 100;

export function cacheLimit(env: Environment): number {
  const text = env.FIXPOINT_CACHE_GB?.trim() || String(DEFAULT_GIGABYTES);
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text) * 2 ** 20;
  throw new FixpointError(
    'bad_input',
    `FIXPOINT_CACHE_GB is "${text}". Give a number of gigabytes, such as 10.`,
  );
}

function list(folder: string): string[] {
  return fs.existsSync(folder) ? fs.readdirSync(folder) : [];
}

function writtenAt(path: string): number {
  return fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** The place in the data folder for one state of one install. Change it only under its lock. */
export class Slot {
  readonly folder: string;
  private readonly cache: string;

  constructor(
    home: string,
    readonly key: string,
  ) {
    this.cache = join(home, 'dependencies');
    this.folder = join(this.cache, key);
  }

  /** Slots share 256 locks, so that none has to be removed while someone waits for it. */
  tryLock(): FolderLock | null {
    return tryLock(join(this.cache, '.locks', this.key.slice(0, 2)));
  }

  async lock(signal: AbortSignal): Promise<FolderLock> {
    for (;;) {
      signal.throwIfAborted();
      const lock = this.tryLock();
      if (lock) return lock;
      await sleep(RETRY_MS);
    }
  }

  /** Null until `complete`, so a crash leaves nothing that could be used. */
  layer(): Layer | null {
    try {
      const facts = JSON.parse(fs.readFileSync(this.path('facts.json'), 'utf8')) as Facts;
      return { ...facts, folder: this.folder };
    } catch {
      return null;
    }
  }

  complete(facts: Facts): Layer {
    fs.writeFileSync(this.path('facts.json'), JSON.stringify(facts));
    return { ...facts, folder: this.folder };
  }

  /** Keeps the layer from being pruned until the returned function is called, or we die. */
  use(): () => void {
    fs.mkdirSync(this.path('users'), { recursive: true });
    const claim = this.path('users', randomUUID());
    fs.writeFileSync(claim, ownIdentity());
    return () => fs.rmSync(claim, { force: true });
  }

  isInUse(): boolean {
    return list(this.path('users')).some((claim) => {
      try {
        return isAlive(fs.readFileSync(this.path('users', claim), 'utf8'));
      } catch {
        return false;
      }
    });
  }

  /** When `name` was last written; 0 if never. */
  timeOf(name: 'facts.json' | 'users' | 'needs-project'): number {
    return writtenAt(this.path(name));
  }

  markNeedsProject(): void {
    fs.mkdirSync(this.folder, { recursive: true });
    fs.writeFileSync(this.path('needs-project'), '');
  }

  async clear(): Promise<void> {
    fs.rmSync(this.path('facts.json'), { force: true });
    await removeFolder(this.folder);
  }

  private path(...names: string[]): string {
    return join(this.folder, ...names);
  }
}

/** Removes installs past their age, then the least recently used down to the limit. */
export async function pruneDependencies(
  home: string,
  env: Environment,
  days = MOST_DAYS,
): Promise<void> {
  const slots = list(join(home, 'dependencies'))
    .filter((name) => !name.startsWith('.'))
    .map((key) => new Slot(home, key))
    .sort((a, b) => b.timeOf('users') - a.timeOf('users'));
  let room = cacheLimit(env);
  for (const slot of slots) {
    const lock = slot.tryLock();
    try {
      const size = slot.layer()?.kilobytes ?? 0;
      const written = Math.max(slot.timeOf('facts.json'), slot.timeOf('needs-project'));
      const isWanted = size <= room && written > daysAgo(Math.min(days, MOST_DAYS)).getTime();
      if (isWanted || !lock || slot.isInUse()) {
        room -= size;
        continue;
      }
      await slot.clear();
    } finally {
      lock?.release();
    }
  }
}
