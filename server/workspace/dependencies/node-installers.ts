import { posix } from 'node:path';
import { quote } from 'shell-quote';
import { parse as parseYaml } from 'yaml';
import * as z from 'zod';
import { lineFor, parsed, under, valuesOf, type Installer, type Project } from './recipe';
import { isInside } from './split-line';

const texts = z.record(z.string(), z.string()).catch({});
const globs = z.array(z.string());
const manifestSchema = z.object({
  name: z.string().catch(''),
  scripts: texts,
  bin: z.union([z.string().transform((file) => ({ file })), texts]),
  dependencies: texts,
  devDependencies: texts,
  optionalDependencies: texts,
  workspaces: z
    .union([globs, z.object({ packages: globs }).transform(({ packages }) => packages)])
    .catch([]),
});

interface Package extends z.infer<typeof manifestSchema> {
  folder: string;
  written: object;
}

const SETTINGS = [
  'package-lock.json',
  'npm-shrinkwrap.json',
  'pnpm-lock.yaml',
  'pnpm-workspace.yaml',
  'yarn.lock',
  'bun.lock',
  'bun.lockb',
  'bunfig.toml',
  '.npmrc',
  '.yarnrc',
  '.yarnrc.yml',
  '.pnpmfile.cjs',
  '.pnpmfile.mjs',
];
// Prisma's own install script generates its client from the schema.
const READ_BY_INSTALLS = [
  '**/*.patch',
  '.yarn/{releases,plugins,cache}/**',
  '**/*.prisma',
  'prisma.config.*',
];
const FOLDER_FLAGS = ['--prefix', '-C', '--dir', '--cwd'];
const OWN_SCRIPTS = [
  'preinstall',
  'install',
  'postinstall',
  'prepublish',
  'preprepare',
  'prepare',
  'postprepare',
];
const LOCAL = /^(?:file:|link:|portal:|(?=\.\.?\/))(.+)/;
const ARCHIVE = /\.(tgz|tar\.gz|tar)$/;

async function readPackage(project: Project, folder: string): Promise<Package | null> {
  const written = parsed(await project.text(posix.join(folder, 'package.json')), JSON.parse);
  const manifest = manifestSchema.safeParse(written).data;
  return manifest ? { ...manifest, folder, written: written as object } : null;
}

async function workspacesOf(project: Project, folder: string): Promise<string[]> {
  const settings = parsed(await project.text(posix.join(folder, 'pnpm-workspace.yaml')), parseYaml);
  const patterns =
    z.object({ packages: globs }).safeParse(settings).data?.packages ??
    (await readPackage(project, folder))?.workspaces ??
    [];
  const matching = (list: string[]): string[] =>
    project.find(list.map((pattern) => posix.join(folder, pattern, 'package.json')));
  const left = matching(patterns.filter((one) => one.startsWith('!')).map((one) => one.slice(1)));
  return matching(patterns.filter((one) => !one.startsWith('!')))
    .filter((path) => !left.includes(path) && !path.includes('node_modules/'))
    .map((path) => posix.dirname(path));
}

async function isWorkspaceMember(project: Project, folder: string): Promise<boolean> {
  for (let above = folder; above !== '.';) {
    above = posix.dirname(above);
    if ((await workspacesOf(project, above)).includes(folder)) return true;
  }
  return false;
}

function needsOf(one: Package): Record<string, string> {
  return { ...one.dependencies, ...one.devDependencies, ...one.optionalDependencies };
}

function localNeedsOf(one: Package): { path: string; isLink: boolean }[] {
  return Object.values(needsOf(one)).flatMap((range) => {
    const path = LOCAL.exec(range)?.[1];
    return path
      ? { path: posix.join(one.folder, path, '.'), isLink: /^(link|portal):/.test(range) }
      : [];
  });
}

/** The project's own packages, each after those that it needs, and the root last. */
async function ownPackages(project: Project, root: Package): Promise<Package[]> {
  const folders = new Set([root.folder, ...(await workspacesOf(project, root.folder))]);
  const found: Package[] = [];
  for (const folder of folders) {
    const one = folder === root.folder ? root : await readPackage(project, folder);
    if (!one) continue;
    found.push(one);
    for (const { path } of localNeedsOf(one)) if (isInside(path)) folders.add(path);
  }
  const [seen, ordered] = [new Set([root]), [] as Package[]];
  const visit = (one: Package): void => {
    if (seen.has(one)) return;
    seen.add(one);
    found.filter(({ name }) => Object.hasOwn(needsOf(one), name)).forEach(visit);
    ordered.push(one);
  };
  found.forEach(visit);
  return [...ordered, root];
}

/** `npm run install` runs preinstall and postinstall too. Yarn has not done so since version 2. */
function scriptsToRun({ scripts }: Package, manager: string, isModernYarn: boolean): string[] {
  const present = OWN_SCRIPTS.filter((name) => name in scripts);
  if (isModernYarn) return present.filter((name) => name.endsWith('install'));
  return present
    .filter((name) => name !== 'prepublish' || ['npm', 'yarn'].includes(manager))
    .filter((name) => !present.some((main) => [`pre${main}`, `post${main}`].includes(name)));
}

function withoutOwnScripts({ written, scripts }: Package): string {
  const kept = Object.entries(scripts).filter(([name]) => !OWN_SCRIPTS.includes(name));
  return JSON.stringify({ ...written, scripts: Object.fromEntries(kept) }, null, 2);
}

export const nodeInstaller: Installer = async (command, project) => {
  const launcher = command.words.slice(0, command.words[0] === 'corepack' ? 2 : 1);
  const manager = launcher.at(-1) ?? '';
  const [named = '.'] = valuesOf(command.words, FOLDER_FLAGS);
  const rest = command.words.slice(launcher.length).filter((word) => word !== named);
  const [verb = manager === 'yarn' ? 'install' : ''] = rest.filter((word) => !word.startsWith('-'));
  if (!['npm', 'pnpm', 'yarn', 'bun'].includes(manager) || !['ci', 'install', 'i'].includes(verb))
    return null;
  if (!isInside(named) || rest.some((word) => /^(\.|\/|file:|link:)/.test(word))) return null;
  const lines = [{ run: lineFor(command, command.words) }];
  if (rest.includes('-g') || rest.includes('--global')) {
    return project.isSandboxed ? { family: null, inputs: [], lines } : null;
  }

  const folder = posix.join(command.folder, named, '.');
  const root = await readPackage(project, folder);
  if (!root || (await isWorkspaceMember(project, folder))) return null;
  const packages = await ownPackages(project, root);
  const local = packages.flatMap(localNeedsOf);
  const settings = await Promise.all(
    under(folder, ['.npmrc', '.yarnrc', '.yarnrc.yml', 'pnpm-workspace.yaml']).map((path) =>
      project.text(path),
    ),
  );
  const flags = [
    ...rest,
    ...settings,
    ...packages.map(({ written }) => JSON.stringify(written)),
  ].join('\n');
  const copies = local.some(
    ({ path, isLink }) =>
      !ARCHIVE.test(path) && ((manager !== 'npm' && !isLink) || !isInside(path)),
  );
  if (
    copies ||
    /install-links(?!\s*=\s*false)|"injected":true|inject-?workspace-?packages/i.test(flags)
  ) {
    return "it copies the project's own packages into node_modules";
  }
  if (project.find(packages.map((one) => posix.join(one.folder, 'binding.gyp'))).length > 0) {
    return "it compiles the project's own addon";
  }

  const isModernYarn = manager === 'yarn' && settings[2] !== null;
  const runsScripts = !/^(--ignore-scripts(=true)?$|ignore-?scripts\W+true)/im.test(flags);
  const scripts = (runsScripts ? packages : []).flatMap((one) =>
    scriptsToRun(one, manager, isModernYarn).map((name) => {
      const way = posix.relative(`/${command.folder}`, `/${one.folder}`);
      const lead = way ? `${command.lead}cd ${quote([`./${way}`])} && ` : command.lead;
      return lineFor({ ...command, lead }, [...launcher, 'run', name]);
    }),
  );
  if (scripts.length > 0 && rest.some((word) => /^(-w|-F|--workspace|--filter)\b/.test(word))) {
    return 'it installs some workspaces only, and the project has install scripts';
  }
  // An installer links a package's commands only if they exist, and makes them executable.
  const bins = packages
    .slice(0, -1)
    .flatMap((one) => under(one.folder, Object.values(one.bin)))
    .filter(isInside);
  const manifests = packages.map(
    (one) => [posix.join(one.folder, 'package.json'), withoutOwnScripts(one)] as const,
  );
  return {
    family: 'node',
    inputs: [
      ...under(folder, SETTINGS),
      ...project.find(under(folder, READ_BY_INSTALLS)),
      ...manifests.map(([path]) => path),
      ...local.map(({ path }) => path),
    ],
    edited: Object.fromEntries(manifests),
    standIns: Object.fromEntries(bins.map((path) => [path, '#!/usr/bin/env node\n'])),
    lines,
    afterwards: [...scripts, ...(bins.length > 0 ? [`chmod -f +x -- ${quote(bins)} || true`] : [])],
  };
};
