import type { Environment } from '@/server/platform/environment';
import type { ProcessResult } from '@/server/platform/run-process';
import type { WorkspaceContext } from '@/server/workspace/context';
import type { Place } from '@/server/workspace/place';
import type { SandboxProgram } from './availability';
import type { Address } from './gateway';
import type { Rule } from './view';

/** The folders that are laid out side by side for one sandbox, and kept together in the cache. */
export const PARTS = ['worktree', 'home'] as const;

/** One command's sandbox, whichever program makes it. */
export interface Confinement {
  context: WorkspaceContext;
  program: SandboxProgram;
  view: Rule[];
  /** Holds the `PARTS` and `tmp`, which commands can write. The rest of it is ours. */
  base: Place;
  /** Folders whose `PARTS` show through those of `base`, the last on top. */
  underlays: string[];
  destinations: Address[];
}

/** Starts a shell line behind `wrapper`, with `env` added. */
export type Start = (wrapper: string[], env: Environment) => Promise<ProcessResult>;

export interface Confined extends ProcessResult {
  /** What it asked the gateway for in vain, as `host:port`. */
  refused?: string[];
}

/** The variables that send a command's requests through the gateway, except to `direct` hosts. */
export function proxyVariables(env: Environment, port: number, direct: string[]): Environment {
  const url = `http://127.0.0.1:${port}`;
  const hosts = [...new Set(['localhost', '127.0.0.1', ...direct])];
  const forJava = ['http', 'https'].map(
    (scheme) => `-D${scheme}.proxyHost=127.0.0.1 -D${scheme}.proxyPort=${port}`,
  );
  return {
    ...Object.fromEntries(
      ['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy', 'YARN_HTTPS_PROXY'].map((name) => [
        name,
        url,
      ]),
    ),
    NO_PROXY: hosts.join(','),
    no_proxy: hosts.join(','),
    NODE_USE_ENV_PROXY: '1',
    JAVA_TOOL_OPTIONS: [
      env.JAVA_TOOL_OPTIONS ?? '',
      ...forJava,
      `-Dhttp.nonProxyHosts=${hosts.join('|')}`,
      '-Daether.connector.http.useSystemProperties=true',
    ].join(' '),
  };
}
