import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Environment } from '@/server/platform/environment';

export function homeOf(env: Environment): string {
  return env.HOME || homedir();
}

/** The package managers' own settings: where a private home keeps each, and where the user does. */
function userFiles(env: Environment): Record<string, string> {
  const home = homeOf(env);
  const config = env.XDG_CONFIG_HOME || join(home, '.config');
  const plain = ['.yarnrc', '.yarnrc.yml', '.bunfig.toml', '.pip/pip.conf', '.m2/settings.xml'];
  return {
    ...Object.fromEntries(plain.map((file) => [file, join(home, file)])),
    '.npmrc': env.NPM_CONFIG_USERCONFIG || join(home, '.npmrc'),
    '.config/pip/pip.conf': env.PIP_CONFIG_FILE || join(config, 'pip/pip.conf'),
    '.config/uv/uv.toml': env.UV_CONFIG_FILE || join(config, 'uv/uv.toml'),
    '.config/go/env': env.GOENV || join(config, 'go/env'),
    '.cargo/config.toml': join(env.CARGO_HOME || join(home, '.cargo'), 'config.toml'),
  };
}

const SYSTEM_FILES = [
  '/etc/npmrc',
  '/usr/etc/npmrc',
  '/usr/local/etc/npmrc',
  '/etc/pip.conf',
  '/etc/uv/uv.toml',
  '/etc/maven/settings.xml',
];

const URLS = /https?:\/\/[^\s"',|<>]+/g;
const SECRET = /auth|token|passw|secret|credential|key|user|ident|otp/i;
// These name folders and proxies that the sandbox replaces with its own.
const REPLACED = /cache|prefix|[-_](dir|folder)\b|Folder|GO(PATH|BIN)|https?[-_]?proxy|^\s*proxy/i;
const FROM_VARIABLE = /=\s*"?\$\{(\w+)\}"?\s*$/;

export function withoutSignIn(text: string): string {
  return text.replace(/(:\/\/)[^/\s]*@/g, '$1');
}

function harmlessLines(text: string, passed: string[]): string {
  const isKept = (line: string): boolean => {
    if (/^\s*[#;]/.test(line)) return false;
    if (passed.includes(FROM_VARIABLE.exec(line)?.[1] ?? '')) return true;
    const words = line.replace(URLS, '');
    return /^\s*\[/.test(line) || !(SECRET.test(words) || REPLACED.test(words));
  };
  return text.split('\n').filter(isKept).join('\n');
}

function mirrorsAlone(xml: string): string {
  const [mirrors = ''] = /<mirrors>.*<\/mirrors>/s.exec(xml.replace(/<!--.*?-->/gs, '')) ?? [];
  return `<settings>${mirrors}</settings>\n`;
}

function readHarmless(path: string, passed: string[], name = path): string | null {
  let text: string;
  try {
    text = withoutSignIn(readFileSync(path, 'utf8'));
  } catch {
    return null;
  }
  return name.endsWith('.xml') ? mirrorsAlone(text) : harmlessLines(text, passed);
}

/**
 * Copies of the user's settings for a private home, by path, with no credentials in them. A line
 * that takes its value from one of the `passed` variables stays.
 */
export function settingsFiles(env: Environment, passed: string[]): Record<string, string | null> {
  return Object.fromEntries(
    Object.entries(userFiles(env)).map(([name, path]) => [name, readHarmless(path, passed, name)]),
  );
}

const PUBLIC_REGISTRIES = [
  'registry.npmjs.org',
  'registry.yarnpkg.com',
  'repo.yarnpkg.com',
  'pypi.org',
  'files.pythonhosted.org',
  'proxy.golang.org',
  'sum.golang.org',
  'index.crates.io',
  'static.crates.io',
  'repo.maven.apache.org',
  'repo1.maven.org',
];

const REGISTRY_VARIABLE =
  /^(npm|pnpm|yarn|bun|corepack|pip|uv|cargo)_.*(registry|index|find_links)|^GO(PROXY|SUMDB)$/i;

/** As `host:port`: each package manager's default, and those that this machine's settings name. */
export function registriesOf(env: Environment): string[] {
  const texts = [
    ...Object.values(settingsFiles(env, [])),
    ...SYSTEM_FILES.map((path) => readHarmless(path, [])),
    ...Object.entries(env).map(([name, value]) => (REGISTRY_VARIABLE.test(name) ? value : null)),
  ];
  const named = (texts.join('\n').match(URLS) ?? []).flatMap((text) => URL.parse(text) ?? []);
  return [...PUBLIC_REGISTRIES.map((host) => `${host}:443`), ...named.map(addressOf)];
}

export function addressOf({ hostname, port, protocol }: URL): string {
  return `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`;
}
