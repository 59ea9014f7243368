import { execFile } from 'node:child_process';
import fs from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { git } from '@/server/git/run-git';
import { sha256 } from '@/server/platform/hash';
import type { CommandResult } from '@/server/workspace/commands';
import type { WorkspaceContext } from '@/server/workspace/context';
import { readProduced, type Place } from '@/server/workspace/place';
import { PARTS } from '@/server/workspace/sandbox/confinement';
import { runLine, withSite, type Site } from '@/server/workspace/site';
import { removeFolder } from '@/server/workspace/worktree';
import { Slot, type Facts, type Layer } from './cache';
import { toolchainFingerprint } from './fingerprint';
import type { Recipe } from './recipe';
import { copyLayer } from './restore';
import { isInside } from './split-line';

interface GivenFile {
  bytes: Buffer;
  mode: number;
  /** Not the project's own bytes, so it must never take the place of the project's file. */
  isOurs: boolean;
}

/** All that decides what an install leaves behind, and so names its slot. */
export interface Install {
  slot: Slot;
  recipe: Recipe;
  /** With those of the installs that it builds on. */
  files: Map<string, GivenFile>;
  /** What it builds on. */
  parent: Installed | null;
}

export interface Installed extends Install {
  layer: Layer;
}

export async function describeInstall(
  { context, root }: Site,
  recipe: Recipe,
  parent: Installed | null,
): Promise<Install> {
  const own = new Map<string, GivenFile>();
  for (const path of [...new Set(recipe.inputs.filter(isInside))].sort()) {
    const bytes = await readProduced(root, path);
    if (!bytes) continue;
    const edited = recipe.edited?.[path];
    const mode = (await fs.stat(join(root.path, path))).mode & 0o100 ? 0o755 : 0o644;
    own.set(path, {
      bytes: edited === undefined ? bytes : Buffer.from(edited),
      mode,
      isOurs: edited !== undefined,
    });
  }
  const { enabled, hosts, services, read } = context.config.sandbox;
  const key = sha256(
    JSON.stringify([
      context.repo,
      parent?.slot.key ?? (await toolchainFingerprint(context)),
      enabled && [hosts, services, read],
      recipe.lines,
      [...own].map(([path, { bytes, mode }]) => [path, mode, sha256(bytes)]),
    ]),
  );
  const standIns = Object.entries(recipe.standIns ?? {}).map(
    ([path, text]) => [path, { bytes: Buffer.from(text), mode: 0o644, isOurs: true }] as const,
  );
  const files = new Map([...(parent?.files ?? []), ...standIns, ...own]);
  return { slot: new Slot(context.home, key), recipe, files, parent };
}

/** Takes a file that we put there away again, unless the install made it its own by changing it. */
async function takeBack(
  place: Place,
  path: string,
  given: Pick<GivenFile, 'bytes' | 'isOurs'>,
): Promise<void> {
  const full = join(place.path, path);
  if ((await fs.realpath(dirname(full)).catch(() => null)) !== dirname(full)) return;
  if (!given.isOurs && !(await readProduced(place, path))?.equals(given.bytes)) return;
  await removeFolder(full);
  for (let folder = dirname(full); folder !== place.path; folder = dirname(folder)) {
    if ((await fs.readdir(folder)).length > 0) return;
    await fs.rmdir(folder);
  }
}

/** What a tool prints, even if it fails: grep does when it finds nothing. */
function printedBy(cwd: string, program: string, args: string[]): Promise<string> {
  return new Promise((resolve) =>
    execFile(program, args, { cwd, maxBuffer: Infinity }, (_, stdout) => resolve(stdout)),
  );
}

async function factsOf({ path, seenAt }: Place): Promise<Facts> {
  const [texts, links, sizes] = await Promise.all([
    printedBy(path, 'grep', ['-rlIF', '--null', '-D', 'skip', '-e', seenAt, ...PARTS]),
    printedBy(path, 'find', [
      ...PARTS,
      '-lname',
      `${seenAt.replace(/[[*?\\]/g, '\\$&')}*`,
      '-print0',
    ]),
    printedBy(path, 'du', ['-skc', ...PARTS]),
  ]);
  const kilobytes = Number(/(\d+)\s+\S+\s*$/.exec(sizes)?.[1] ?? 0);
  return { kilobytes, madeAt: seenAt, mentions: (texts + links).split('\0').filter(Boolean) };
}

/** The home as it was furnished: each worktree gets its own. */
async function furnitureOf({ home }: Site): Promise<[string, Buffer | null][]> {
  const found: [string, Buffer | null][] = [];
  const visit = async (folder: string): Promise<void> => {
    for (const entry of await fs.readdir(join(home.path, folder), { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) await visit(path);
      else found.push([path, entry.isFile() ? await readProduced(home, path) : null]);
    }
  };
  await visit('.');
  return found;
}

// Downloads that have been unpacked, and would double the size.
const SPENT = ['.npm/_cacache', '.npm/_logs', '.cache/pip'];
const ANYTHING = { bytes: Buffer.alloc(0), isOurs: true };

/** Runs a recipe on its inputs alone. The layer is null if it failed. Call it under the slot's lock. */
export function runInstall(
  context: WorkspaceContext,
  { slot, recipe, files, parent }: Install,
): Promise<{ results: CommandResult[]; layer: Layer | null }> {
  return withSite(context, {}, async (site) => {
    const { root, home, base } = site;
    const furniture = await furnitureOf(site);
    for (const [path, { bytes, mode }] of files) {
      await fs.mkdir(dirname(join(root.path, path)), { recursive: true });
      await fs.writeFile(join(root.path, path), bytes, { mode });
    }
    // Else a package that installs git hooks would find a repository further up.
    await git(root.path, ['init', '--quiet', '--template=']);
    if (parent) await copyLayer(site, parent.layer);

    const results: CommandResult[] = [];
    for (const { run, passesIf } of recipe.lines) {
      const result = await runLine(site, 'setup', run);
      const passed = passesIf ? passesIf(result.output) : result.passed;
      if (!passesIf || !passed) results.push({ ...result, passed });
      if (!passed) return { results, layer: null };
    }

    await takeBack(root, '.git', ANYTHING);
    for (const [path, given] of files) await takeBack(root, path, given);
    for (const [path, bytes] of furniture)
      await takeBack(home, path, bytes ? { bytes, isOurs: false } : ANYTHING);
    for (const path of SPENT) await takeBack(home, path, ANYTHING);
    const facts = await factsOf(base);
    await slot.clear();
    await fs.mkdir(slot.folder, { recursive: true });
    for (const part of PARTS) await fs.rename(join(base.path, part), join(slot.folder, part));
    return { results, layer: slot.complete({ ...facts, repo: context.repo }) };
  });
}
