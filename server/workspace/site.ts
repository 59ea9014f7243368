import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Environment } from '@/server/platform/environment';
import { MaskedOutput, variablesFor, type CommandOptions, type CommandResult } from './commands';
import type { WorkspaceContext } from './context';
import type { Place } from './place';
import { runInWorktree } from './run-in-worktree';
import { requireSandbox, type SandboxProgram } from './sandbox/availability';
import { FIXED_BASE, runInBubblewrap } from './sandbox/bubblewrap';
import { PARTS, type Confined, type Start } from './sandbox/confinement';
import { destinationsOf, type Stage } from './sandbox/gateway';
import { furnishHome, privateEnvironment } from './sandbox/private-home';
import { runInSeatbelt } from './sandbox/seatbelt';
import { viewOf, type Rule } from './sandbox/view';
import { withScratchFolder } from './worktree';

/** Throwaway folders in which shell lines run, confined or not as the settings say. */
export interface Site {
  context: WorkspaceContext;
  /** Null without `sandbox.enabled`. Commands then have the user's home, and ours stays empty. */
  sandbox: SandboxProgram | null;
  /** What the sandbox shows of this machine. */
  view: Rule[];
  base: Place;
  root: Place;
  home: Place;
  temp: Place;
  env: Environment;
  /** Installed dependencies that the sandbox shows beneath `root` and `home`. */
  underlays: string[];
}

/** With `atOwnPath`, the sandbox shows the folders where they really are. */
export async function withSite<T>(
  context: WorkspaceContext,
  { atOwnPath = false }: { atOwnPath?: boolean },
  work: (site: Site) => Promise<T>,
): Promise<T> {
  const { config, env, scratch } = context;
  const sandbox = config.sandbox.enabled ? await requireSandbox(env) : null;
  const { plain, passed } = variablesFor(context);
  return withScratchFolder(scratch, 'workspace', async (path) => {
    const canMount = sandbox?.kind === 'bubblewrap';
    const base = { path, seenAt: canMount && !atOwnPath ? FIXED_BASE : path };
    const part = (name: string): Place => ({
      path: join(path, name),
      seenAt: join(base.seenAt, name),
    });
    const [root, home] = [part('worktree'), part('home')];
    const temp = { ...part('tmp'), ...(canMount && { seenAt: '/tmp' }) };
    await Promise.all([...PARTS, 'tmp'].map((name) => mkdir(join(path, name))));
    if (sandbox) await furnishHome(home.path, env, config.pass_env);
    const own = sandbox
      ? privateEnvironment(plain, { home: home.seenAt, temp: temp.seenAt })
      : plain;
    return work({
      context,
      sandbox,
      view: sandbox ? viewOf(context) : [],
      base,
      root,
      home,
      temp,
      env: { ...own, ...passed },
      underlays: [],
    });
  });
}

const MOST_OUTPUT = 256 * 2 ** 20;

async function confine(site: Site, stage: Stage, start: Start): Promise<Confined> {
  const { context, sandbox: program, view, base, underlays } = site;
  if (!program) return start([], {});
  const destinations = await destinationsOf(context, stage);
  const run = program.kind === 'bubblewrap' ? runInBubblewrap : runInSeatbelt;
  return run({ context, program, view, base, underlays, destinations }, start);
}

/** Runs one of the repository's shell lines. Its output is safe to show. */
export async function runLine(
  site: Site,
  stage: Stage,
  line: string,
  options: CommandOptions = {},
): Promise<CommandResult> {
  const { context, sandbox } = site;
  const { memory_mb: megabytes, max_processes: processes } = context.config.sandbox;
  const { shownAs = line, onStdout, timeoutSeconds = Infinity } = options;
  const output = new MaskedOutput(context, context.onCommand?.(shownAs));
  const started = performance.now();
  const { refused = [], ...result } = await confine(site, stage, (wrapper, env) =>
    runInWorktree([...wrapper, '/bin/sh', '-c', line], {
      // What starts the sandbox is not yet confined, and must meet none of the branch's files.
      cwd: sandbox ? '/' : site.root.path,
      env: { ...site.env, ...env, ...options.env },
      timeoutSeconds: Math.min(timeoutSeconds, context.config.check_timeout_seconds),
      signal: context.signal,
      onStdout,
      onOutput: (text) => output.append(text),
      ...(sandbox && { limits: { megabytes, processes }, mostOutput: MOST_OUTPUT }),
    }),
  );
  const milliseconds = Math.round(performance.now() - started);
  const passed = result.exitCode === 0 && !result.timedOut && !result.exceeded && !result.flooded;
  if (refused.length > 0 && !passed) {
    const setting = stage === 'setup' ? 'sandbox.hosts' : 'sandbox.services';
    output.append(
      `\nThe sandbox refused ${refused.join(', ')}. To allow a host, add it to ${setting}.\n`,
    );
  }
  return { ...result, line: shownAs, passed, milliseconds, output: await output.finish() };
}
