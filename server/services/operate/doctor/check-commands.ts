import { failed, failedWith, ok, warning, type Checkup } from '@/server/domain/operate/checkup';
import type { Config } from '@/server/domain/settings/config';
import type { Environment } from '@/server/platform/environment';
import { sandboxProblem } from '@/server/workspace/sandbox/availability';

async function checkSandbox(env: Environment, config: Config): Promise<Checkup> {
  const name = 'Sandbox';
  const problem = await sandboxProblem(env);
  const { enabled } = config.sandbox;
  const runsCommands = [config.setup, config.checks, config.analyzers].some(
    (list) => list.length > 0,
  );
  if (!enabled && !runsCommands) {
    return ok(name, `${problem ? 'not available' : 'available'}, and no commands are set`);
  }
  if (problem) {
    const { detail, remedy } = failedWith(name, problem, 'Turn sandbox.enabled off.');
    return (enabled ? failed : warning)(name, detail, remedy ?? '');
  }
  if (!enabled) {
    const remedy = "Try the commands on the repository's page, or set sandbox.enabled.";
    return warning(name, 'It is available, but commands run without it.', remedy);
  }
  if (process.platform !== 'darwin') return ok(name, 'on, with bubblewrap');
  return warning(name, 'It is on, but has never been tried on macOS.', 'See docs/isolation.md.');
}

/** Whether `setup`, `checks` and `analyzers` get what the settings ask for. */
export async function checkCommands(env: Environment, config: Config): Promise<Checkup[]> {
  const unset = config.pass_env.filter((name) => !env[name]);
  return [
    await checkSandbox(env, config),
    ...unset.map((name) =>
      warning('pass_env', `${name} is not set.`, 'Set it where Fixpoint is started.'),
    ),
  ];
}
