import * as z from 'zod';
import { fileContent, withText } from '@/server/api/inputs';
import { procedure, router } from '@/server/api/trpc';
import { CLI_NAMES } from '@/server/domain/settings/agent-clis';
import { configLayerSchema } from '@/server/domain/settings/config';
import { countFindings } from '@/server/services/insights/count-findings';
import { chooseCli, offerClis } from '@/server/services/settings/agent-clis';
import { editSettings, saveSettings } from '@/server/services/settings/edit-settings';
import { listRuleIds } from '@/server/services/settings/rule-ids';
import { listSettingsChanges } from '@/server/services/settings/settings-history';
import { exportSettings, readSettingsYaml } from '@/server/services/settings/settings-yaml';
import {
  effectiveSettings,
  showSettings,
  testModels,
} from '@/server/services/settings/show-settings';

const LARGEST_YAML = 1_000_000;

const scope = z.object({ repositoryId: z.string().min(1).nullable() });
const version = z.int32().min(0);
const yamlFile = fileContent
  .extend({ name: z.string() })
  .transform(withText)
  .refine(({ text }) => text.length <= LARGEST_YAML, {
    path: ['text'],
    error: 'Over 1 MB is too large for a settings file.',
  });

export const settingsRouter = router({
  get: procedure.input(scope).query(({ ctx, input }) => showSettings(ctx.app, input.repositoryId)),

  save: procedure
    .input(scope.extend({ values: configLayerSchema }))
    .mutation(({ ctx, input }) => saveSettings(ctx.app, ctx.actor, input)),

  edit: procedure
    .input(scope.extend({ version, set: configLayerSchema, reset: z.array(z.string()) }))
    .mutation(({ ctx, input }) => editSettings(ctx.app, ctx.actor, input)),

  history: procedure
    .input(scope.extend({ cursor: version.nullish() }))
    .query(({ ctx, input }) => listSettingsChanges(ctx.app, input)),

  findingGroups: procedure
    .input(scope)
    .query(({ ctx, input }) => countFindings(ctx.app, input.repositoryId)),

  ruleIds: procedure
    .input(scope)
    .query(({ ctx, input }) => listRuleIds(ctx.app, input.repositoryId)),

  testModels: procedure
    .input(scope)
    .mutation(({ ctx, input }) => testModels(ctx.app, input.repositoryId)),

  cliOffer: procedure
    .input(scope)
    .query(async ({ ctx: { app }, input }) =>
      offerClis(app, await effectiveSettings(app, input.repositoryId)),
    ),

  chooseCli: procedure
    .input(scope.extend({ name: z.enum(CLI_NAMES) }))
    .mutation(({ ctx, input }) => chooseCli(ctx.app, ctx.actor, input)),

  exportYaml: procedure
    .input(scope.extend({ values: z.enum(['own', 'effective']) }))
    .query(({ ctx, input }) => exportSettings(ctx.app, input)),

  /** The file's text, for a person to see and edit before it is read. */
  openFile: procedure.input(yamlFile).mutation(({ input }) => input),

  readYaml: procedure.input(yamlFile).mutation(({ input }) => readSettingsYaml(input)),
});
