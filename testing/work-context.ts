import { connectModels } from '@/server/agents/connect-models';
import type { WorkContext } from '@/server/agents/work-context';
import type { ProtocolMessage } from '@/server/domain/runs/protocol';
import { NO_USAGE } from '@/server/domain/runs/usage';
import { DEFAULT_CONFIG, type Config } from '@/server/domain/settings/config';
import { createMeter } from '@/server/models/meter';
import type { Environment } from '@/server/platform/environment';
import type { ResultCache } from '@/server/workspace/context';
import { tempFolder } from './temp-folder';

/** Keeps JSON text, so that a value that would not survive the database fails here too. */
export function memoryCache(): ResultCache {
  const stored = new Map<string, string>();
  return {
    async get(keys) {
      const known = keys.filter((key) => stored.has(key));
      return new Map(known.map((key) => [key, JSON.parse(stored.get(key) ?? '')]));
    },
    async set(entries) {
      for (const [key, value] of entries) stored.set(key, JSON.stringify(value));
    },
  };
}

export interface ContextOptions {
  config?: Partial<Config>;
  /** Added to PATH and HOME, such as a scripted model's `env`. */
  env?: Environment;
  cache?: ResultCache;
  /** Shared by contexts that should share installed dependencies. */
  home?: string;
  signal?: AbortSignal;
}

export interface TestContext extends WorkContext {
  /** What was reported through `progress`. */
  reported: { spans: string[]; lines: string[]; messages: ProtocolMessage[] };
}

export function workContext(repo: string, options: ContextOptions = {}): TestContext {
  const config = { ...DEFAULT_CONFIG, ...options.config };
  const env = { PATH: process.env.PATH, HOME: process.env.HOME, ...options.env };
  const meter = createMeter({ spent: NO_USAGE });
  const reported: TestContext['reported'] = { spans: [], lines: [], messages: [] };
  return {
    runId: 'run-1',
    sessionId: 'session-1',
    repo,
    scratch: tempFolder(),
    home: options.home ?? tempFolder(),
    config,
    env,
    models: connectModels({ config, env, meter }),
    meter,
    cache: options.cache ?? memoryCache(),
    progress: {
      span(name, work) {
        reported.spans.push(name);
        return work();
      },
      say: (source, text) => void reported.lines.push(`${source}: ${text}`),
      message: (message) => void reported.messages.push(message),
    },
    signal: options.signal ?? new AbortController().signal,
    reported,
  };
}
