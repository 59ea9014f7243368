import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

const QUIET_TOOLS = { NEXT_TELEMETRY_DISABLED: '1', CHECKPOINT_DISABLE: '1' };

/** Runs a command, by default in the project's folder, and exits with its status if it fails. */
export function run(command, args, { cwd = root, env, stdout = process.stderr } = {}) {
  const { status, error } = spawnSync(command, args, {
    cwd,
    env: { ...process.env, ...QUIET_TOOLS, ...env },
    // By default all output is a notice, so that a build never ends up in a command's JSON.
    stdio: ['ignore', stdout, 'inherit'],
  });
  if (status === 0) return;
  console.error(`"${[command, ...args].join(' ')}" failed. ${error?.message ?? 'See above.'}`);
  process.exit(status ?? 1);
}

export function runTool(name, args, options) {
  run(join(root, 'node_modules/.bin', name), args, options);
}

/** The skip reporter is not in Vitest's config, where it would list all that `-t` leaves out. */
export function runVitest(args, options) {
  const reporters = ['--reporter=default', '--reporter=./testing/skips/vitest-reporter.ts'];
  runTool('vitest', ['run', ...reporters, ...args], options);
}
