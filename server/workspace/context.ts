import type { Progress } from '@/server/domain/runs/progress';
import type { Config } from '@/server/domain/settings/config';
import type { Environment } from '@/server/platform/environment';

/** Results by content hash. Entries outlive the run, so finished work is never paid for twice. */
export interface ResultCache {
  get(keys: string[]): Promise<Map<string, unknown>>;
  set(entries: Map<string, unknown>): Promise<void>;
}

/** What it takes to check out a commit of a run's repository and run its code. */
export interface WorkspaceContext {
  runId: string;
  /** A folder to run git in. Its files belong to the user. */
  repo: string;
  /** For worktrees and temporary files; removed when the step ends, even after a crash. */
  scratch: string;
  /** Fixpoint's data folder, which keeps installed dependencies. */
  home: string;
  config: Config;
  env: Environment;
  cache: ResultCache;
  progress: Progress;
  signal: AbortSignal;
  /** Told as each command starts. What it returns is given the command's output, masked. */
  onCommand?: (line: string) => (text: string) => void;
}
