import { posix } from 'node:path';
import picomatch from 'picomatch';
import { quote } from 'shell-quote';
import { decodeText } from '@/server/formats/decode-text';
import { git } from '@/server/git/run-git';
import { readProduced } from '@/server/workspace/place';
import type { Site } from '@/server/workspace/site';
import type { Command } from './split-line';

/**
 * How to do an install where the project's code is absent, so that the result holds none of it and
 * serves every branch that has the same `inputs`.
 */
export interface Recipe {
  /** An install builds on the one before it, unless both name a family and the two differ. */
  family: 'node' | 'python' | 'go' | 'rust' | 'java' | null;
  /** The only files of the project that it sees. Those that do not exist are left out. */
  inputs: string[];
  /** Inputs that it sees with other contents. */
  edited?: Record<string, string>;
  /** Files that it needs to find, whatever they hold. */
  standIns?: Record<string, string>;
  /** It builds on no other install. */
  isApart?: true;
  /** A line with `passesIf` may fail for want of the code, so its output says whether it did its job. */
  lines: { run: string; passesIf?: (output: string) => boolean }[];
  /** The part of the install that involves the project's own code. It runs in every worktree. */
  afterwards?: string[];
}

/** Null for a command that is not its own. A string says why one of its own cannot be kept. */
export type Installer = (command: Command, project: Project) => Promise<Recipe | string | null>;

/** A worktree's files, as the setup lines so far have left them. */
export interface Project {
  isSandboxed: boolean;
  /** The commit's files that match, by their paths from the root. */
  find(globs: string[]): string[];
  text(path: string): Promise<string | null>;
}

export async function projectIn(site: Site, commit: string): Promise<Project> {
  const listing = await git(site.context.repo, [
    'ls-tree',
    '-r',
    '-z',
    '--full-tree',
    '--name-only',
    commit,
  ]);
  const paths = listing.split('\0').filter(Boolean);
  return {
    isSandboxed: site.sandbox !== null,
    find(globs) {
      const matches = picomatch(globs, { dot: true });
      return paths.filter((path) => matches(path));
    },
    async text(path) {
      const bytes = await readProduced(site.root, path);
      return bytes && decodeText(bytes);
    },
  };
}

export function under(folder: string, paths: string[]): string[] {
  return paths.map((path) => posix.join(folder, path));
}

/** The shell line for `words`, in the place and state of `command`. */
export function lineFor({ lead }: Command, words: string[]): string {
  return (
    lead + words.map((word) => (/^[\w./=@:,+-]+$/.test(word) ? word : quote([word]))).join(' ')
  );
}

/** What follows each of these flags, written as `--flag value` or `--flag=value`. */
export function valuesOf(words: string[], flags: string[]): string[] {
  return words.flatMap((word, index) => {
    if (flags.includes(word)) return words[index + 1] ?? [];
    const [, flag = '', value = ''] = /^([^=]+)=(.*)$/.exec(word) ?? [];
    return flags.includes(flag) ? value : [];
  });
}

/** A manifest that does not parse is as good as none: the installer will say what is wrong. */
export function parsed(text: string | null, parse: (text: string) => unknown): unknown {
  try {
    return text === null ? null : parse(text);
  } catch {
    return null;
  }
}
