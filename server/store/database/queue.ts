import type pg from 'pg';
import PgBoss from 'pg-boss';
import type { Prisma } from '@/server/store/generated/client';

/** A worker that cannot reach a step's repository passes it on to the server's own runner. */
const LANES = ['steps', 'server-steps'] as const;
type Lane = (typeof LANES)[number];

/** Jobs carry only a step's id. A lost job is sent again from the table, a repeated one ignored. */
export interface Queue {
  send(sql: Prisma.TransactionClient, stepId: string, lane?: Lane): Promise<void>;
  take(most: number, lane?: Lane): Promise<string[]>;
  close(): Promise<void>;
}

export async function openQueue(pool: pg.Pool): Promise<Queue> {
  const boss = new PgBoss({
    db: { executeSql: (text, values) => pool.query(text, values) },
    supervise: false,
    schedule: false,
  });
  await boss.start();
  for (const name of LANES) {
    // The short policy keeps at most one waiting job for each step.
    if (!(await boss.getQueue(name))) await boss.createQueue(name, { name, policy: 'short' });
  }

  return {
    async send(sql, stepId, lane = 'steps') {
      const db: PgBoss.Db = {
        executeSql: async (text, values) => ({ rows: await sql.$queryRawUnsafe(text, ...values) }),
      };
      await boss.send(lane, { stepId }, { db, singletonKey: stepId });
    },
    async take(most, lane = 'steps') {
      const jobs = await boss.fetch<{ stepId: string }>(lane, { batchSize: most });
      const ids = jobs.map((job) => job.id);
      // From here on the step's lease tracks the work: pg-boss has no heartbeats.
      if (ids.length > 0) await boss.deleteJob(lane, ids);
      return jobs.map((job) => job.data.stepId);
    },
    close: () => boss.stop({ graceful: false, close: false }),
  };
}
