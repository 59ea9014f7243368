import * as z from 'zod';
import type { PullFacts } from '@/server/domain/pull-requests/pull-request';
import { STATUS_NAME, type Status } from '@/server/forges/forge';
import type { Gitea } from './client';

const LONGEST_DESCRIPTION = 255;

const statusSchema = z.object({
  id: z.number(),
  context: z.string(),
  status: z.string(),
  description: z.string(),
  target_url: z.string(),
});

export async function setStatus(gitea: Gitea, pull: PullFacts, status: Status): Promise<void> {
  const wanted = {
    context: STATUS_NAME,
    state: status.state,
    description: Array.from(status.description).slice(0, LONGEST_DESCRIPTION).join('').trim(),
    target_url: status.url ?? '',
  };
  const statuses = await gitea.list(
    `commits/${pull.headCommit}/statuses?sort=leastindex`,
    statusSchema,
  );
  const [last] = statuses
    .filter(({ context }) => context === STATUS_NAME)
    .sort((a, b) => b.id - a.id);
  const isSet =
    last?.status === wanted.state &&
    last.description === wanted.description &&
    last.target_url === wanted.target_url;
  if (!isSet) await gitea.send('POST', `statuses/${pull.headCommit}`, wanted);
}
