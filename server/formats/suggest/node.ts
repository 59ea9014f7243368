import * as z from 'zod';
import {
  NOTHING,
  readManifest,
  table,
  type Project,
  type SuggestedCommands,
  type Table,
} from './project';

const manifestSchema = z.object({
  scripts: table,
  dependencies: table,
  devDependencies: table,
  workspaces: z.unknown().optional(),
  packageManager: z.string().catch(''),
});

const LOCKFILES = [
  { file: 'pnpm-lock.yaml', manager: 'pnpm', install: 'pnpm install --frozen-lockfile' },
  { file: 'yarn.lock', manager: 'yarn', install: 'yarn install --frozen-lockfile' },
  { file: 'bun.lock', manager: 'bun', install: 'bun install --frozen-lockfile' },
  { file: 'bun.lockb', manager: 'bun', install: 'bun install --frozen-lockfile' },
  { file: 'package-lock.json', manager: 'npm', install: 'npm ci' },
  { file: 'npm-shrinkwrap.json', manager: 'npm', install: 'npm ci' },
];

const CHECK_SCRIPTS = ['typecheck', 'type-check', 'lint', 'test'];

const UNUSABLE = [
  // npm's placeholder always fails, and a watcher never ends.
  /no test specified|--watch(All)?(\s|$)/,
  // These rewrite files.
  /--(fix|write|apply|updateSnapshot)(\s|$)|\bprettier\b[^&|;]* -w\b|\b(jest|vitest)\b[^&|;]* -u\b/,
  // These download something, and checks have no network in the sandbox.
  /\b(npm|pnpm|yarn|bun) (dlx|install|ci|add)(\s|$)|\b(npx|bunx) (-y\b|--yes\b|\S+@)/,
];

const SCRIPT_CALL = /\b(?:npm|pnpm|yarn|bun)(?: run)?(?: -s| --silent)? ([\w:-]+)/g;

/** A script, with its hooks and every script that they call. */
function scriptsBehind(name: string, scripts: Table): Map<string, string> {
  const found = new Map<string, string>();
  const visit = (called: string): void => {
    if (typeof scripts[called] !== 'string') return;
    for (const key of [`pre${called}`, called, `post${called}`]) {
      const script = scripts[key];
      if (typeof script !== 'string' || found.has(key)) continue;
      found.set(key, script);
      for (const [, next = ''] of script.matchAll(SCRIPT_CALL)) visit(next);
    }
  };
  visit(name);
  return found;
}

function usableScripts(scripts: Table): string[] {
  const usable = CHECK_SCRIPTS.map((name) => ({ name, behind: scriptsBehind(name, scripts) }))
    .filter(({ behind }) => behind.size > 0)
    .filter(({ behind }) => !UNUSABLE.some((sign) => sign.test([...behind.values()].join(' ; '))));
  const isRunByLater = (name: string, index: number): boolean =>
    usable.slice(index + 1).some(({ behind }) => behind.has(name));
  return usable.map(({ name }) => name).filter((name, index) => !isRunByLater(name, index));
}

async function packageManager(
  project: Project,
  declared: string,
): Promise<{ manager: string; install: string }> {
  const named = LOCKFILES.find(({ manager }) => declared.startsWith(`${manager}@`))?.manager;
  const lockfile = LOCKFILES.find(
    ({ file, manager }) => project.has(file) && manager === (named ?? manager),
  );
  if (!lockfile) return { manager: named ?? 'npm', install: `${named ?? 'npm'} install` };
  const isModernYarn =
    lockfile.manager === 'yarn' && (await project.read(lockfile.file))?.includes('__metadata:');
  return isModernYarn ? { manager: 'yarn', install: 'yarn install --immutable' } : lockfile;
}

export async function forNode(project: Project): Promise<SuggestedCommands> {
  const manifest = manifestSchema.safeParse(await readManifest(project, 'package.json')).data;
  if (!manifest) return NOTHING;
  const { manager, install } = await packageManager(project, manifest.packageManager);
  const checks = usableScripts(manifest.scripts).map((name) =>
    // "bun test" is Bun's own runner, not the script.
    name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${name}`,
  );
  const installsAnything =
    Object.keys({ ...manifest.dependencies, ...manifest.devDependencies }).length > 0 ||
    Boolean(manifest.workspaces) ||
    project.has('pnpm-workspace.yaml') ||
    // Modern Yarn runs no script before an install.
    install.endsWith('--immutable');
  return { setup: installsAnything ? [install] : [], checks };
}
