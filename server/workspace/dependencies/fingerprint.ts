import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { sha256 } from '@/server/platform/hash';
import { variablesFor } from '@/server/workspace/commands';
import type { WorkspaceContext } from '@/server/workspace/context';
import { homeOf, settingsFiles } from '@/server/workspace/sandbox/machine-settings';

const TOOLS = [
  'node',
  'npm',
  'pnpm',
  'yarn',
  'bun',
  'python',
  'python3',
  'uv',
  'poetry',
  'go',
  'cargo',
  'java',
  'mvn',
  'cc',
];

// A version manager's shim stays the same file when it is told to run another version.
const CHOICES = [
  '.pyenv/version',
  '.rustup/settings.toml',
  '.tool-versions',
  '.config/mise/config.toml',
  '.volta/tools/user/platform.json',
];

const TOOL_VARIABLE =
  /^(NODE|NPM|PNPM|YARN|BUN|PIP|UV|POETRY|PYENV|CARGO|RUSTUP|JAVA|MAVEN|CGO)_|^(PYTHON|RUST|GO)[A-Z]+$|^(CC|CXX|\w+FLAGS|CI|TZ)$/i;

function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? `${realpathSync(path)} ${stats.size} ${stats.mtimeMs}` : '';
}

/** Changes when a tool is upgraded, or a setting or variable that steers tools is changed. */
export async function toolchainFingerprint(context: WorkspaceContext): Promise<string> {
  const { env, config } = context;
  const home = homeOf(env);
  const { plain, passed } = variablesFor(context);
  const tools = TOOLS.flatMap(
    (tool) => which.sync(tool, { path: env.PATH ?? '/', nothrow: true }) ?? [],
  );
  const rust = join(env.RUSTUP_HOME || join(home, '.rustup'), 'toolchains');
  const compilers = stampOf(rust)
    ? readdirSync(rust).map((name) => join(rust, name, 'bin/rustc'))
    : [];
  return sha256(
    JSON.stringify([
      process.platform,
      process.arch,
      [...tools, ...compilers, ...CHOICES.map((file) => join(home, file))].map(stampOf),
      Object.keys(plain)
        .filter((name) => TOOL_VARIABLE.test(name))
        .sort()
        .map((name) => [name, plain[name]]),
      passed,
      settingsFiles(env, config.pass_env),
    ]),
  );
}
