import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export type Environment = Record<string, string | undefined>;

export function dataFolder(env: Environment): string {
  return resolve(env.FIXPOINT_HOME || join(homedir(), '.fixpoint'));
}

const SECRET_NAME =
  /(^|_)(KEY|APIKEY|TOKEN|SECRET|PASSWORD|CREDENTIALS)(_|$)|^PGPASSWORD$|DATABASE_URL|WEBHOOK/i;
const OUR_OWN = /^(ANTHROPIC_|CLAUDE_|OPENAI_|GEMINI_|MLFLOW_|FIXPOINT_|PG[A-Z]+$|SSH_AUTH_SOCK$)/;

// Left by whatever started Fixpoint: npm, Next, a git hook. They would mislead a child process.
const LAUNCHER =
  /^(npm_(?!config_registry$)|_*NEXT_|TURBOPACK|NODE_ENV$|PORT$|INIT_CWD$|NODE_TEST_CONTEXT$)/;
const GIT_LOCATION =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|DIFF_OPTS)$/;

export function without(env: Environment, drop: (name: string) => boolean): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !drop(name)));
}

export function withoutGitLocation(env: Environment): Environment {
  return without(env, (name) => GIT_LOCATION.test(name));
}

const GIT_SETTING = /^GIT_CONFIG_(COUNT|KEY_\d+|VALUE_\d+)$/;
const GIT_SIGN_IN = /^credential\.|\.(extraheader|cookiefile)=|:\/\/[^/\s]+@/i;

/** Git refuses to start if a numbered setting is missing, so those that remain are renumbered. */
function gitSettings(env: Environment): Environment {
  const kept = Object.keys(env)
    .flatMap((name) => /^GIT_CONFIG_KEY_(\d+)$/.exec(name)?.[1] ?? [])
    .map(Number)
    .filter((index) => index < Number(env.GIT_CONFIG_COUNT))
    .sort((a, b) => a - b)
    .map((index) => [env[`GIT_CONFIG_KEY_${index}`], env[`GIT_CONFIG_VALUE_${index}`]])
    .filter((setting) => !GIT_SIGN_IN.test(setting.join('=')));
  if (kept.length === 0) return {};
  const numbered = kept.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  return { GIT_CONFIG_COUNT: String(kept.length), ...Object.fromEntries(numbered) };
}

/** For `setup`, `checks` and `analyzers`: the toolchain's variables, and nothing secret. */
export function commandEnvironment(env: Environment, alsoHidden: string[] = []): Environment {
  const hidden = [SECRET_NAME, OUR_OWN, LAUNCHER, GIT_LOCATION, GIT_SETTING];
  const isHidden = (name: string): boolean =>
    alsoHidden.includes(name) || hidden.some((pattern) => pattern.test(name));
  return { ...without(env, isHidden), ...gitSettings(env) };
}

const AGENT_BASICS = ['PATH', 'HOME', 'LANG', 'LC_ALL', 'TMPDIR'];

/** For a fix agent: only what any program needs, and the variables that its setting names. */
export function agentEnvironment(env: Environment, named: string[]): Environment {
  return without(env, (name) => !AGENT_BASICS.includes(name) && !named.includes(name));
}

// A shorter value, such as "1" or "true", would be found all over ordinary text.
const SHORTEST_SECRET = 8;
const SHORTEST_NAMED_SECRET = 5;

/** The ways in which a value may be printed: whole, a line at a time, or a URL's password. */
function formsOf(value: string): string[] {
  const password = /:\/\/[^:/\s]*:([^/\s]+)@/.exec(value)?.[1] ?? '';
  return [value, ...value.split(/\r?\n/), encodeURIComponent(value), password];
}

/** Removes the values of this process's secret variables from text that will be kept or shown. */
export function redactKeys(text: string, env: Environment, alsoSecret: string[] = []): string {
  const secrets = Object.entries(env).flatMap(([name, value = '']) => {
    if (alsoSecret.includes(name)) {
      const forms = formsOf(value).filter((form) => form.length >= SHORTEST_NAMED_SECRET);
      return forms.map((form) => ({ name, value: form }));
    }
    const isSecret = SECRET_NAME.test(name) && !name.startsWith('GIT_CONFIG_KEY_');
    return isSecret && value.length >= SHORTEST_SECRET ? [{ name, value }] : [];
  });
  // One value may hold another, and must not be left half shown.
  secrets.sort((a, b) => b.value.length - a.value.length);
  return secrets.reduce((rest, { name, value }) => rest.replaceAll(value, `[${name}]`), text);
}
