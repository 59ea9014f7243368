import type { TestResult } from '@/server/domain/runs/test-results';
import type { Config } from '@/server/domain/settings/config';
import type { BoundedOutput } from '@/server/platform/bounded-output';
import type { CheckRun } from '@/server/workspace/checks';

export type Commands = Pick<Config, 'setup' | 'checks'>;

export type PassEnd =
  | { state: 'finished'; run: CheckRun }
  | { state: 'cancelled' }
  /** `no_sandbox`: nothing was run. The problem names its cause and its remedy. */
  | { state: 'no_sandbox' | 'failed'; problem: string };

/** One time through the commands, in the sandbox or without it. */
export interface Pass {
  startedAt: Date;
  /** The line that started last. */
  line: string | null;
  log: BoundedOutput;
  stop: AbortController;
  /** Null while it runs. */
  end: (PassEnd & { milliseconds: number }) | null;
  /** Settles when its processes and its folder are gone. It never rejects. */
  done: Promise<void>;
}

/** A person's try of some commands on a repository's default branch. */
export interface Tryout {
  id: string;
  repositoryId: string;
  repo: string;
  branch: string | null;
  commit: string;
  /** The repository's settings as they were, with the commands to try. */
  config: Config;
  settingsVersion: number;
  sandboxed: Pass;
  unconfined: Pass | null;
}

export function runningPass({ sandboxed, unconfined }: Tryout): Pass | undefined {
  return [sandboxed, unconfined ?? sandboxed].find(({ end }) => end === null);
}

export function runOf(pass: Pass | null): CheckRun | null {
  return pass?.end?.state === 'finished' ? pass.end.run : null;
}

export function failingTests(tests: TestResult[] | null): TestResult[] {
  return (tests ?? []).filter(({ status }) => status === 'failed');
}

/** Ends whatever the tryout is running, and waits until it has cleaned up. */
export async function stopTryout(tryout: Tryout): Promise<void> {
  const pass = runningPass(tryout);
  pass?.stop.abort();
  await pass?.done;
}
