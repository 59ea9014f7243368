import { cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import which from 'which';
import type { Environment } from '@/server/platform/environment';
import { packagePath } from '@/server/platform/package-root';
import type { Place } from '@/server/workspace/place';
import type { Workspace } from '@/server/workspace/workspace';
import { mavenFlags, selectionFiles, type Selection } from './selection';

const HOOKS = packagePath('server', 'workspace', 'tests', 'hooks');

/** The programs that get a stand-in, and the files by which a repository shows that it uses each. */
const PROGRAMS = {
  node: /(^|\/)package\.json$|\.[cm]?[jt]sx?$/,
  go: /(^|\/)go\.mod$/,
  cargo: /(^|\/)Cargo\.toml$/,
};

const PYTEST_ENTRY_POINT = {
  'fixpoint_pytest-1.dist-info/METADATA':
    'Metadata-Version: 2.1\nName: fixpoint-pytest\nVersion: 1\n',
  'fixpoint_pytest-1.dist-info/entry_points.txt': '[pytest11]\nfixpoint = fixpoint_pytest\n',
};

export interface Hooks {
  /** Reports appear in its `reports` folder. */
  folder: Place;
  env: Environment;
}

interface HookRequest {
  /** The repository's files. */
  paths: string[];
  selection: Selection | null;
}

/** What goes in front of each variable. A language that the repository lacks gets nothing. */
function additionsFor(folder: string, { paths, selection }: HookRequest): Record<string, string> {
  const has = (pattern: RegExp): boolean => paths.some((path) => pattern.test(path));
  const maven = selection && has(/(^|\/)pom\.xml$/) && mavenFlags(selection);
  return {
    PATH: `${folder}/bin`,
    ...(has(PROGRAMS.node) && {
      NODE_OPTIONS: `--require ${JSON.stringify(`${folder}/preload.cjs`)}`,
    }),
    ...(has(/\.py$/) && {
      PYTHONPATH: folder,
      PYTEST_ADDOPTS: JSON.stringify(`--junitxml=${folder}/reports/pytest.xml`),
    }),
    ...(maven && { MAVEN_OPTS: maven }),
  };
}

/**
 * Has the test runners report to us, through the environment alone: a check's line is never
 * rewritten, so whatever wraps the runner makes no difference.
 */
export async function installHooks(workspace: Workspace, request: HookRequest): Promise<Hooks> {
  const folder = await workspace.newFolder();
  const files: Record<string, string> = {
    ...PYTEST_ENTRY_POINT,
    ...selectionFiles(request.selection, workspace.root.seenAt),
  };
  const env: Environment = {};
  for (const [name, addition] of Object.entries(additionsFor(folder.seenAt, request))) {
    const own = workspace.env[name] ?? '';
    const added = own === '' ? addition : `${addition}${name.endsWith('PATH') ? ':' : ' '}`;
    files[`added/${name}`] = added;
    env[name] = added + own;
  }
  for (const [program, sign] of Object.entries(PROGRAMS)) {
    // A stand-in for a program that is missing would make a script take it for installed.
    const isInstalled = await which(program, { path: workspace.env.PATH ?? '/', nothrow: true });
    if (!isInstalled || !request.paths.some((path) => sign.test(path))) continue;
    files[`bin/${program}`] = await readFile(join(HOOKS, 'bin', program), 'utf8');
  }

  await cp(HOOKS, folder.path, { recursive: true, filter: (path) => path !== join(HOOKS, 'bin') });
  await mkdir(join(folder.path, 'reports'));
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder.path, name)), { recursive: true });
    await writeFile(join(folder.path, name), text, { mode: 0o755 });
  }
  return { folder, env };
}
