import type { ConfigLayer } from '@/server/domain/settings/config';
import { splitByTrust } from '@/server/domain/settings/config-layers';
import { overriddenKeys } from '@/server/domain/settings/settings-changes';
import type { App } from '@/server/services/app';
import { getRepository, lockRepository } from '@/server/store/repositories';
import { endTrusts, insertTrust, isTrusted, trustsOf } from '@/server/store/trust';
import { trustHash, type ResolvedConfig } from './resolve-config';

/** Trusts the very values that the person was shown. Any later edit to them needs trust again. */
export async function trustSettings(
  app: App,
  actor: string,
  request: { repositoryId: string; values: ConfigLayer },
): Promise<void> {
  const { id: repositoryId } = await getRepository(app.db, request.repositoryId);
  const { guarded } = splitByTrust(request.values);
  const hash = trustHash(guarded);
  await app.db.transaction(async (tx) => {
    await lockRepository(tx, repositoryId);
    if (await isTrusted(tx, repositoryId, hash)) return;
    await insertTrust(tx, { repositoryId, hash, values: guarded, actor });
  });
  app.log.info({ actor, repositoryId }, 'repository commands trusted');
}

/** Of every text that was trusted, since a branch with an older base still reads an older one. */
export async function withdrawTrust(
  app: App,
  actor: string,
  repositoryId: string,
): Promise<{ wasTrusted: boolean }> {
  await getRepository(app.db, repositoryId);
  const wasTrusted = await endTrusts(app.db, repositoryId, actor);
  if (wasTrusted) app.log.info({ actor, repositoryId }, 'trust withdrawn');
  return { wasTrusted };
}

export interface TrustView {
  /** The trust in the file as it is, else the latest that stands in another version of it. */
  trust: { actor: string; at: Date; values: ConfigLayer; isCurrent: boolean } | null;
  /** What needs trust in the file, but gives way to the repository's settings in the dashboard. */
  overridden: string[];
}

export async function showTrust(
  app: App,
  repositoryId: string,
  { layers, untrusted }: ResolvedConfig,
): Promise<TrustView> {
  const guarded = untrusted?.values ?? splitByTrust(layers.file ?? {}).guarded;
  const standing = (await trustsOf(app.db, repositoryId)).filter((one) => !one.withdrawnAt);
  const current = standing.find(({ hash }) => hash === trustHash(guarded));
  const shown = current ?? standing[0];
  return {
    trust: shown
      ? { actor: shown.actor, at: shown.createdAt, values: shown.values, isCurrent: !!current }
      : null,
    overridden: overriddenKeys(guarded, layers.repository ?? {}),
  };
}
