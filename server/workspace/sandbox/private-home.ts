import { existsSync, readdirSync } from 'node:fs';
import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { without, type Environment } from '@/server/platform/environment';
import { homeOf, settingsFiles, withoutSignIn } from './machine-settings';
import { HOME_TOOLCHAINS } from './toolchains';

const GIT_SETTINGS = '[user]\n\tname = Fixpoint\n\temail = fixpoint@localhost\n';

/** Lets Python find what `pip install --user` put in the real home, and still install beside it. */
function userPackages(home: string): [string, string][] {
  const lib = join(home, '.local/lib');
  const versions = existsSync(lib)
    ? readdirSync(lib).filter((name) => name.startsWith('python'))
    : [];
  return versions.map((version) => [
    `.local/lib/${version}/site-packages/machine.pth`,
    `${join(lib, version, 'site-packages')}\n`,
  ]);
}

/** Fills the folder that commands have as their home. Nothing may have run in it yet. */
export async function furnishHome(
  folder: string,
  env: Environment,
  passed: string[],
): Promise<void> {
  const home = homeOf(env);
  const put = async (name: string, make: (path: string) => Promise<void>): Promise<void> => {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await make(join(folder, name));
  };
  const files = {
    ...settingsFiles(env, passed),
    ...Object.fromEntries(userPackages(home)),
    '.gitconfig': GIT_SETTINGS,
  };
  const present = HOME_TOOLCHAINS.filter((name) => existsSync(join(home, name)));
  await Promise.all([
    ...Object.entries(files).flatMap(([name, text]) =>
      text === null ? [] : put(name, (path) => writeFile(path, text)),
    ),
    ...present.map((name) => put(name, (path) => symlink(join(home, name), path))),
  ]);
}

/** These name caches, settings and servers outside. Without them, tools use the private home. */
const OUTSIDE =
  /^(XDG_\w+|DBUS_\w+|(WAYLAND_)?DISPLAY|(OLD)?PWD|TE?MP|VIRTUAL_ENV|DOCKER_HOST|GO(PATH|BIN|ENV|TMPDIR|(MOD)?CACHE)|(CARGO|COREPACK|PNPM|GRADLE_USER)_HOME|CARGO_TARGET_DIR|\w+_CACHE(_DIR|_FOLDER)?|(PIP|UV)_CONFIG_FILE|NPM_CONFIG_USERCONFIG|(HTTPS?|ALL|NO)_PROXY)$/i;

/** A command's environment, changed to point at its private folders. */
export function privateEnvironment(
  env: Environment,
  { home, temp }: { home: string; temp: string },
): Environment {
  const kept = Object.entries(without(env, (name) => OUTSIDE.test(name)));
  const installed = ['.local/bin', 'go/bin', '.cargo/bin'].map((bin) => join(home, bin));
  const pythons = join(homeOf(env), '.local/share/uv/python');
  return {
    ...(existsSync(pythons) && { UV_PYTHON_INSTALL_DIR: pythons }),
    ...Object.fromEntries(kept.map(([name, value]) => [name, value && withoutSignIn(value)])),
    HOME: home,
    // The home and the worktree are two mounts, with no hard links between them.
    UV_LINK_MODE: 'copy',
    TMPDIR: temp,
    PATH: [...installed, env.PATH].join(delimiter),
    // Java asks the system for the home folder, not the environment.
    MAVEN_OPTS: `${env.MAVEN_OPTS ?? ''} -Duser.home=${home}`.trim(),
    NPM_CONFIG_PREFIX: join(home, '.local'),
    NPM_CONFIG_GLOBALCONFIG:
      env.NPM_CONFIG_GLOBALCONFIG ?? join(dirname(process.execPath), '../etc/npmrc'),
    NPM_CONFIG_UPDATE_NOTIFIER: 'false',
  };
}
