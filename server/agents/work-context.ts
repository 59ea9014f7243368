import type { Progress } from '@/server/domain/runs/progress';
import type { Config } from '@/server/domain/settings/config';
import type { Meter } from '@/server/models/meter';
import type { Environment } from '@/server/platform/environment';
import type { Models } from './model';

/** Results by content hash. Entries outlive the run, so finished work is never paid for twice. */
export interface ResultCache {
  get(keys: string[]): Promise<Map<string, unknown>>;
  set(entries: Map<string, unknown>): Promise<void>;
}

/** What a step of a run gives the reviewers and fixers that work for it. */
export interface WorkContext {
  runId: string;
  /** The agent session that wrote the change, else the run's id. */
  sessionId: string;
  /** A folder to run git in. Its files belong to the user. */
  repo: string;
  /** For worktrees and temporary files; removed when the step ends, even after a crash. */
  scratch: string;
  config: Config;
  env: Environment;
  models: Models;
  meter: Meter;
  cache: ResultCache;
  progress: Progress;
  signal: AbortSignal;
}
