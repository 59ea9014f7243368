import { DEFAULT_CONFIG, type Config } from '@/server/domain/settings/config';
import { endpointOf, hasAnyKey, lacksKey } from '@/server/models/endpoint';
import type { Meter } from '@/server/models/meter';
import { missingKey } from '@/server/models/model-errors';
import type { Environment } from '@/server/platform/environment';
import type { Models } from './model';
import { converse } from './tool-loop';

interface ModelSettings {
  config: Config;
  /** The only source of keys and base URLs. */
  env: Environment;
  meter: Meter;
}

export function namesOwnModels(config: Config, role: 'review' | 'fix'): boolean {
  return config.models[role].join() !== DEFAULT_CONFIG.models[role].join();
}

export function connectModels({ config, env, meter }: ModelSettings): Models {
  return {
    for(role) {
      const endpoints = [...new Set(config.models[role])].map((id) => endpointOf(id, config, env));
      // Another provider's key, set for some other tool, is no wish to use the default model.
      const wantsModels = hasAnyKey(env) && namesOwnModels(config, role);
      if (!wantsModels && endpoints.every(lacksKey)) return [];
      const locked = endpoints.find(lacksKey);
      if (locked) throw missingKey(locked);
      return endpoints.map((endpoint) => ({
        id: endpoint.id,
        converse: (conversation) => converse({ endpoint, config, meter }, conversation),
      }));
    },
  };
}
