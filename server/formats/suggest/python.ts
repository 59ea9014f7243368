import {
  NOTHING,
  readManifest,
  tableAt,
  type Project,
  type SuggestedCommands,
  type Table,
} from './project';

interface Environment {
  setup: string[];
  prefix: string;
  /** Those of the wanted tools that `setup` installs. */
  tools: string[];
}

// Only such a name may go from a manifest into a shell line.
const PLAIN_NAME = /^[a-z][\w-]*$/i;

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** Each plugin of pytest depends on it. */
function brings(requirements: unknown, tool: string): boolean {
  return listOf(requirements).some((requirement) => {
    const name = typeof requirement === 'string' && /^[\w.-]+/.exec(requirement.toLowerCase())?.[0];
    return name && (name === tool || (tool === 'pytest' && /^pytest[-_]/.test(name)));
  });
}

/** The smallest of these lists of requirements that brings a tool. */
function listBringing(lists: Table, tool: string): string | undefined {
  return Object.keys(lists)
    .filter((name) => PLAIN_NAME.test(name) && brings(lists[name], tool))
    .toSorted((a, b) => listOf(lists[a]).length - listOf(lists[b]).length)[0];
}

function withUv(document: unknown, wanted: string[]): Environment {
  const uv = tableAt(document, 'tool', 'uv');
  const groups = tableAt(document, 'dependency-groups');
  const extras = tableAt(document, 'project', 'optional-dependencies');
  const defaults = uv['default-groups'] ?? ['dev'];
  const synced = [
    tableAt(document, 'project').dependencies,
    uv['dev-dependencies'],
    ...(defaults === 'all' ? Object.keys(groups) : listOf(defaults)).map((n) => groups[String(n)]),
    // uv refuses to install every extra where some conflict.
    ...(uv.conflicts ? [] : Object.values(extras)),
  ];
  const flags = new Set(['--frozen']);
  if (uv.workspace) flags.add('--all-packages');
  if (!uv.conflicts) flags.add('--all-extras');
  const tools = wanted.filter((tool) => {
    if (synced.some((list) => brings(list, tool))) return true;
    const [group, extra] = [listBringing(groups, tool), listBringing(extras, tool)];
    if (group || extra) flags.add(group ? `--group ${group}` : `--extra ${extra}`);
    return Boolean(group ?? extra);
  });
  const setup = [`uv sync ${[...flags].join(' ')}`];
  if (!tools.includes('pytest')) setup.push('uv pip install pytest');
  // Without --no-sync a check would install packages, and it has no network in the sandbox.
  return { setup, prefix: 'uv run --no-sync ', tools: [...tools, 'pytest'] };
}

function withPoetry(document: unknown, wanted: string[]): Environment {
  const poetry = tableAt(document, 'tool', 'poetry');
  const groups = tableAt(poetry, 'group');
  const isInstalled = (group: string): boolean => !tableAt(groups, group).optional;
  const installed = [
    tableAt(document, 'project').dependencies,
    Object.keys({ ...tableAt(poetry, 'dependencies'), ...tableAt(poetry, 'dev-dependencies') }),
    ...Object.keys(groups)
      .filter(isInstalled)
      .map((group) => Object.keys(tableAt(groups, group, 'dependencies'))),
  ];
  const tools = wanted.filter((tool) => installed.some((list) => brings(list, tool)));
  const setup = ['poetry install'];
  if (!tools.includes('pytest')) setup.push('poetry run pip install pytest');
  return { setup, prefix: 'poetry run ', tools: [...tools, 'pytest'] };
}

function withPip(project: Project, document: unknown, tools: string[]): Environment {
  const extras = tableAt(document, 'project', 'optional-dependencies');
  const extra = ['test', 'tests', 'dev'].find((name) => name in extras);
  const packages = tableAt(document).project ? ['-e', extra ? `".[${extra}]"` : '.'] : [];
  if (project.has('requirements.txt')) packages.push('-r', 'requirements.txt');
  const install = `.venv/bin/pip install ${[...packages, ...tools].join(' ')}`;
  return { setup: ['python3 -m venv .venv', install], prefix: '.venv/bin/', tools };
}

function environmentOf(project: Project, document: unknown, wanted: string[]): Environment {
  if (project.has('uv.lock')) return withUv(document, wanted);
  const isPoetry = tableAt(document, 'tool').poetry || project.has('poetry.lock');
  return isPoetry ? withPoetry(document, wanted) : withPip(project, document, wanted);
}

export async function forPython(project: Project): Promise<SuggestedCommands> {
  const document = await readManifest(project, 'pyproject.toml');
  if (document === null) return NOTHING;
  const configured = tableAt(document, 'tool');
  const { files, packages, modules } = tableAt(configured, 'mypy');
  const lines = Object.entries({
    // A project's settings may have Ruff fix what it finds.
    ruff: 'ruff check --no-fix .',
    mypy: (files ?? packages ?? modules) ? 'mypy' : 'mypy .',
    pytest: 'pytest',
  }).filter(([tool]) => tool === 'pytest' || configured[tool]);
  const wanted = lines.map(([tool]) => tool);
  const { setup, prefix, tools } = environmentOf(project, document, wanted);
  const checks = lines.filter(([tool]) => tools.includes(tool)).map(([, line]) => prefix + line);
  return { setup, checks };
}
