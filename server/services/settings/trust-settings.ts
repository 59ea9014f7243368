import type { ConfigLayer } from '@/server/domain/settings/config';
import { splitByTrust } from '@/server/domain/settings/config-layers';
import type { App } from '@/server/services/app';
import { getRepository } from '@/server/store/repositories';
import { saveTrust } from '@/server/store/settings';
import { trustHash } from './resolve-config';

/** Trusts the very values that the person was shown. Any later edit to them needs trust again. */
export async function trustSettings(
  app: App,
  actor: string,
  request: { repositoryId: string; values: ConfigLayer },
): Promise<void> {
  const { id: repositoryId } = await getRepository(app.db, request.repositoryId);
  const { guarded } = splitByTrust(request.values);
  await saveTrust(app.db, { repositoryId, hash: trustHash(guarded), values: guarded, actor });
  app.log.info({ actor, repositoryId }, 'repository commands trusted');
}
