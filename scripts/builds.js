import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { oneAtATime } from './one-at-a-time.js';
import { root, run, runTool } from './run.js';

function describe(path) {
  const entry = fs.statSync(path, { throwIfNoEntry: false });
  if (!entry?.isDirectory()) return `${path} ${entry?.size} ${entry?.mtimeMs}`;
  const names = fs.readdirSync(path).filter((name) => !name.endsWith('.test.ts'));
  return names.map((name) => describe(join(path, name))).join('\n');
}

/** A file that records which state of its inputs an output was built from. */
function stampOf(file, inputs) {
  const path = join(root, file);
  const listing = inputs.map((input) => describe(join(root, input))).join('\n');
  const hash = createHash('sha1').update(listing).digest('hex');
  return {
    isCurrent: () => fs.existsSync(path) && fs.readFileSync(path, 'utf8') === hash,
    write: () => fs.writeFileSync(path, hash),
  };
}

function isInstalled() {
  const [wanted, present] = ['package-lock.json', 'node_modules/.package-lock.json'].map((path) =>
    join(root, path),
  );
  if (!fs.existsSync(present) || !fs.existsSync(join(root, 'node_modules/esbuild'))) return false;
  if (fs.statSync(present).mtimeMs >= fs.statSync(wanted).mtimeMs) return true;
  const packagesIn = (path) => JSON.parse(fs.readFileSync(path, 'utf8')).packages;
  const installed = packagesIn(present);
  return Object.entries(packagesIn(wanted)).every(
    ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
  );
}

export function install() {
  oneAtATime(isInstalled, () => {
    console.error('Installing packages…');
    run('npm', ['ci', '--include=dev', '--ignore-scripts', '--loglevel=error']);
  });
}

export function generateClient() {
  const stamp = stampOf('server/store/generated/.stamp', ['prisma/schema.prisma']);
  oneAtATime(stamp.isCurrent, () => {
    // Prisma would download its schema engine from outside npm, though generating never runs it.
    const env = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };
    runTool('prisma', ['generate', '--no-hints'], { env });
    stamp.write();
  });
}

export function packDatabase() {
  const inputs = [
    'prisma/migrations',
    'scripts/pack-database.ts',
    'server/store/database/embedded/make-database.ts',
    'package-lock.json',
  ];
  const stamp = stampOf('dist/.database-stamp', inputs);
  oneAtATime(stamp.isCurrent, () => {
    fs.mkdirSync(join(root, 'dist'), { recursive: true });
    runTool('tsx', ['scripts/pack-database.ts'], { env: { TZ: 'UTC' } });
    stamp.write();
  });
}

export async function buildServer() {
  install();
  generateClient();
  packDatabase();
  const stamp = stampOf('dist/.stamp', ['server', 'scripts/bundle-server.js', 'package-lock.json']);
  if (stamp.isCurrent()) return;
  await (await import('./bundle-server.js')).bundleServer();
  stamp.write();
}

export function buildPages() {
  const inputs = ['app', 'components', 'server/domain', 'next.config.js', 'package-lock.json'];
  const stamp = stampOf('.next/.stamp', inputs);
  oneAtATime(stamp.isCurrent, () => {
    console.error('Building the dashboard…');
    runTool('next', ['build'], { env: { NODE_ENV: 'production' } });
    stamp.write();
  });
}
