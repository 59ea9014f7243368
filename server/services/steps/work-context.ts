import { mkdir } from 'node:fs/promises';
import { connectModels } from '@/server/agents/connect-models';
import type { WorkContext } from '@/server/agents/work-context';
import { createMeter } from '@/server/models/meter';
import type { App } from '@/server/services/app';
import { outlastRestart } from '@/server/store/database/outlast-restart';
import { getRepository } from '@/server/store/repositories';
import { readCache, writeCache } from '@/server/store/reviews/cache';
import type { Run } from '@/server/store/runs/runs';
import { repositoryFolder } from './reach-repository';
import type { ProgressRecorder } from './record-progress';

export async function workContext(
  app: App,
  run: Run,
  step: { scratch: string; progress: ProgressRecorder; signal: AbortSignal },
): Promise<WorkContext> {
  const { env, db } = app;
  const config = run.settings;
  const repository = await getRepository(db, run.repositoryId);
  const meter = createMeter({ spent: run.usage, onRecord: (usage) => step.progress.spend(usage) });
  await mkdir(step.scratch, { recursive: true });
  return {
    ...step,
    runId: run.id,
    sessionId: run.sessionId ?? run.id,
    repo: repositoryFolder(app, repository),
    home: app.home,
    config,
    env,
    meter,
    models: connectModels({ config, env, meter }),
    cache: {
      get: (keys) => outlastRestart(db, () => readCache(db, repository.id, keys)),
      set: (entries) => outlastRestart(db, () => writeCache(db, repository.id, entries)),
    },
  };
}
