import { isAbsolute } from 'node:path';
import * as z from 'zod';
import { procedure, router } from '@/server/api/trpc';
import { createBackup } from '@/server/services/operate/backup/create-backup';
import { checkInstance } from '@/server/services/operate/doctor/check-instance';
import { pruneOldData } from '@/server/services/operate/prune-old-data';

export const operateRouter = router({
  checkup: procedure
    .input(z.object({ gitDir: z.string().nullable() }))
    .mutation(({ ctx, input }) => checkInstance(ctx.app, input.gitDir)),

  backup: procedure
    .input(z.object({ file: z.string().refine(isAbsolute, 'Give an absolute path.') }))
    .mutation(({ ctx: { app, actor }, input: { file } }) => {
      app.log.info({ actor, file }, 'backing up');
      return createBackup({ pool: app.db.pool, home: app.home }, file);
    }),

  prune: procedure
    .input(z.object({ days: z.int().min(1).max(99_999).optional() }))
    .mutation(({ ctx, input }) => pruneOldData(ctx.app, input.days)),
});
