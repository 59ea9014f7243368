// Bundles the server into dist/. The packages among `dependencies` stay outside; any other that it
// imports goes in, since Node takes far longer to load hundreds of small files than a few large ones.
import fs from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { root } from './run.js';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

const read = (...path) => fs.readFileSync(join(root, ...path), 'utf8');

/** Each of these is loaded by name, in a process of its own: see server/platform/aside. */
function asideEntries() {
  const paths = fs.readdirSync(join(root, 'server'), { recursive: true });
  const jobs = paths.filter((path) => path.endsWith('.aside.ts'));
  return Object.fromEntries(jobs.map((path) => [basename(path, '.ts'), join('server', path)]));
}

function licenceOf(folder) {
  const { name, version, license } = JSON.parse(read(folder, 'package.json'));
  const files = fs
    .readdirSync(join(root, folder))
    .filter((file) => /^(licen[cs]e|notice)/i.test(file));
  return [`${name} ${version} (${license})`, ...files.map((file) => read(folder, file))].join(
    '\n\n',
  );
}

function licencesOf(inputs) {
  const folders = new Set(inputs.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []));
  return [...folders].map(licenceOf).join(`\n${'-'.repeat(80)}\n`);
}

function writeWhole(path, contents) {
  fs.writeFileSync(`${path}.${process.pid}`, contents);
  fs.renameSync(`${path}.${process.pid}`, path);
}

export async function bundleServer() {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: {
      main: 'server/cli/main.ts',
      launcher: 'server/platform/launcher/main.ts',
      embedded: 'server/store/database/embedded/host.ts',
      ...asideEntries(),
    },
    outdir: 'dist',
    bundle: true,
    splitting: true,
    external: Object.keys(JSON.parse(read('package.json')).dependencies),
    // The `main` of jsonc-parser requires its parts in a way that no bundler can follow.
    mainFields: ['module', 'main'],
    // Bundled CommonJS packages still require Node's own modules.
    banner: { js: 'const require = process.getBuiltinModule;' },
    platform: 'node',
    format: 'esm',
    target: 'node20',
    metafile: true,
    write: false,
  });
  fs.mkdirSync(join(root, 'dist'), { recursive: true });
  writeWhole(join(root, 'dist/LICENCES.txt'), licencesOf(Object.keys(metafile.inputs)));
  // Another command may be starting: each file appears whole, and the entry point last.
  const isEntry = (file) => Number(file.path.endsWith('/main.js'));
  for (const { path, contents } of outputFiles.toSorted((a, b) => isEntry(a) - isEntry(b)))
    writeWhole(path, contents);
}
