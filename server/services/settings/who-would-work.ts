import { connectModels } from '@/server/agents/connect-models';
import type { Models } from '@/server/agents/model';
import { FixpointError } from '@/server/domain/errors';
import { NO_USAGE } from '@/server/domain/runs/usage';
import type { Config } from '@/server/domain/settings/config';
import { createMeter } from '@/server/models/meter';
import type { App } from '@/server/services/app';

export interface Availability {
  names: string[];
  /** Why the work would fail before it began, such as a missing key. */
  problem: string | null;
}

/** Who would do some work with these settings and this server's keys. No model is called. */
export function whoWouldWork(
  app: App,
  config: Config,
  choose: (models: Models) => string[],
): Availability {
  const meter = createMeter({ spent: NO_USAGE, onRecord: () => {} });
  try {
    return { names: choose(connectModels({ config, env: app.env, meter })), problem: null };
  } catch (error) {
    if (!(error instanceof FixpointError)) throw error;
    return { names: [], problem: error.message };
  }
}
