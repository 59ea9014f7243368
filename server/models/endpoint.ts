import type { Config } from '@/server/domain/settings/config';
import type { Environment } from '@/server/platform/environment';

/** Where one configured model is served. */
export interface Endpoint {
  /** As the configuration names it. */
  id: string;
  /** As the provider names it. */
  model: string;
  protocol: 'anthropic' | 'openai';
  baseUrl: string;
  /** Null for a provider that needs no key. */
  keyName: string | null;
  key: string | null;
}

interface Provider extends Pick<Endpoint, 'protocol' | 'baseUrl' | 'keyName'> {
  name: string;
}

function builtInProviders(env: Environment): Record<'anthropic' | 'openai' | 'gemini', Provider> {
  return {
    anthropic: {
      name: 'anthropic',
      protocol: 'anthropic',
      baseUrl: env.ANTHROPIC_BASE_URL || 'https://api.anthropic.com',
      keyName: 'ANTHROPIC_API_KEY',
    },
    openai: {
      name: 'openai',
      protocol: 'openai',
      baseUrl: env.OPENAI_BASE_URL || 'https://api.openai.com/v1',
      keyName: 'OPENAI_API_KEY',
    },
    gemini: {
      name: 'gemini',
      protocol: 'openai',
      baseUrl: env.GEMINI_BASE_URL || 'https://generativelanguage.googleapis.com/v1beta/openai/',
      keyName: 'GEMINI_API_KEY',
    },
  };
}

function providerByModelName(id: string, env: Environment): Provider {
  const { anthropic, openai, gemini } = builtInProviders(env);
  if (id.startsWith('claude')) return anthropic;
  return id.startsWith('gemini') ? gemini : openai;
}

function keyOf(provider: Provider, env: Environment): string | null {
  return (provider.keyName && env[provider.keyName]?.trim()) || null;
}

export function endpointOf(
  id: string,
  config: Pick<Config, 'providers'>,
  env: Environment,
): Endpoint {
  const configured = config.providers.map(({ name, base_url, key_env }): Provider => {
    return { name, protocol: 'openai', baseUrl: base_url, keyName: key_env ?? null };
  });
  const named = [...configured, ...Object.values(builtInProviders(env))].find(({ name }) =>
    id.startsWith(`${name}/`),
  );
  const provider = named ?? providerByModelName(id, env);
  const { protocol, baseUrl, keyName } = provider;
  const model = named ? id.slice(named.name.length + 1) : id;
  return { id, model, protocol, baseUrl, keyName, key: keyOf(provider, env) };
}

export function hasAnyKey(env: Environment): boolean {
  return Object.values(builtInProviders(env)).some((provider) => keyOf(provider, env) !== null);
}

export function lacksKey(endpoint: Endpoint): boolean {
  return endpoint.keyName !== null && endpoint.key === null;
}
