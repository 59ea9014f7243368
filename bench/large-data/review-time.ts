import { moduleSource } from '@/bench/support/change';
import { milliseconds, percentile, samples, type Figure } from '@/bench/support/figures';
import { workOnRun } from '@/server/runner/work-on-run';
import { startReview } from '@/server/services/runs/start-review';
import { getRun } from '@/server/store/runs/runs';
import type { Seeded } from './seed';

const FILES = 50;

/** Built-in reviews of commits on main, in files that have a year of findings and dismissals. */
export async function reviewTime({ app, repo }: Seeded, size: string): Promise<Figure> {
  const times = await samples(3, (commit) => {
    const files = Array.from({ length: FILES }, (_, index) => [
      `src/module${index}.ts`,
      moduleSource(index, commit),
    ]);
    repo.commit(Object.fromEntries(files));
    return milliseconds(async () => {
      const { id } = await startReview(app, 'bench', { source: repo.path });
      await workOnRun(app, id, new AbortController().signal);
      const { problem } = await getRun(app.db, id);
      if (problem) throw new Error(problem);
    });
  });
  const what = `Built-in review of ${FILES} files at ${size}`;
  return { what, value: percentile(times, 0.5), unit: 'ms' };
}
