import { existsSync, readdirSync, readlinkSync, statSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import type { Environment } from '@/server/platform/environment';
import { homeOf } from './machine-settings';

/** Where version managers install. A private home links to each, so that they find themselves. */
export const HOME_TOOLCHAINS = [
  '.nvm',
  '.volta',
  '.pyenv',
  '.rbenv',
  '.rustup',
  '.asdf',
  '.tool-versions',
  '.sdkman/candidates',
  '.config/mise',
  '.cache/ms-playwright',
  '.local/pipx/venvs',
  '.local/share/fnm',
  '.local/share/mise',
  '.local/share/pipx/venvs',
  '.local/share/pypoetry',
  '.local/share/uv/tools',
];

/** Variables whose value is a toolchain's folder, or a file of certificates. */
const PATH_VARIABLE =
  /^((JAVA|M2|MAVEN|RUSTUP|VOLTA|ANDROID)_HOME|(PYENV|RBENV|DOTNET)_ROOT|GOROOT|NVM_DIR|(ASDF|MISE)_DATA_DIR|CONDA_PREFIX|PLAYWRIGHT_BROWSERS_PATH|PIP_FIND_LINKS|PIP_CERT|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|\w+_CA_BUNDLE|\w+_CAINFO)$/;

// What programs in a `bin` folder need. The rest of its parent may be anything: ~/.cargo has tokens.
const BESIDE_BIN = ['lib', 'lib64', 'libexec', 'include', 'boot', 'conf', 'ssl', 'pyvenv.cfg'];
// Go and Java need their whole folder, and can be told by these.
const SDK_MARKS = ['pkg/tool', 'jmods'];

function neededBy(bin: string, home: string): string[] {
  const parent = dirname(bin);
  if (basename(parent) === 'node_modules') return [parent];
  if (basename(bin) !== 'bin' || parent === home) return [bin];
  if (SDK_MARKS.some((mark) => existsSync(join(parent, mark)))) return [parent];
  return [bin, ...BESIDE_BIN.map((name) => join(parent, name))];
}

// The system's own links lead to the system's own folders, and are thousands.
const SYSTEM_BIN = /^(\/usr)?\/s?bin$/;

/** For programs that a folder only links to, as installers leave them in ~/.local/bin. */
function linkedFrom(bin: string, home: string): string[] {
  if (SYSTEM_BIN.test(bin)) return [];
  try {
    const links = readdirSync(bin, { withFileTypes: true }).filter((entry) =>
      entry.isSymbolicLink(),
    );
    return links.flatMap(({ name }) => {
      const target = resolve(bin, readlinkSync(join(bin, name)));
      const packages = /^.*?\/node_modules(?=\/)/.exec(target)?.[0];
      if (packages) return [packages];
      if (basename(dirname(target)) === 'bin') return neededBy(dirname(target), home);
      return statSync(target, { throwIfNoEntry: false })?.isFile() ? [target] : [];
    });
  } catch {
    return [];
  }
}

/** What commands must be able to read for the user's tools to work. Some may not exist. */
export function toolchainPaths(env: Environment): string[] {
  const home = homeOf(env);
  const bins = [...(env.PATH ?? '').split(delimiter), dirname(process.execPath)];
  return [
    ...HOME_TOOLCHAINS.map((path) => join(home, path)),
    join(home, '.local/share/uv/python'),
    ...Object.entries(env).flatMap(([name, value]) =>
      value && PATH_VARIABLE.test(name) ? value : [],
    ),
    ...bins.filter(isAbsolute).flatMap((bin) => [...neededBy(bin, home), ...linkedFrom(bin, home)]),
  ].filter(isAbsolute);
}
