import { EXIT } from '@/server/cli/exit-status';
import { withSession } from '@/server/cli/session/open-session';
import { print } from '@/server/cli/output';
import { count } from '@/server/domain/words';

export async function prune({ days }: { days?: number }): Promise<number> {
  const pruned = await withSession(({ api }) => api.operate.prune.mutate({ days }));
  if (!pruned) {
    print('FIXPOINT_RETENTION_DAYS keeps everything for ever. Give --days to prune all the same.');
    return EXIT.complete;
  }
  const removed = [
    count(pruned.activityLines, 'line of activity', 'lines of activity'),
    count(pruned.attachments, 'attachment'),
    count(pruned.cacheEntries, 'cache entry', 'cache entries'),
    count(pruned.logFiles, 'log file'),
  ];
  print(`Removed what was older than ${count(pruned.days, 'day')}: ${removed.join(', ')}.`);
  return EXIT.complete;
}
