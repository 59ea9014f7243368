import * as z from 'zod';
import { PRIORITIES, SEVERITIES } from '@/server/domain/findings/priority';
import { CATEGORIES } from '@/server/domain/reviews/review-type';
import { checkSchema, passedVariable, sandboxSchema, setupSchema } from './commands';
import { conventionSchema } from './conventions';

export const CONFIG_ROOT_KEY = 'code_review_dispatch';

/** Looked for at the root of the base commit; the first that has the root key is used. */
export const CONFIG_FILES = ['.fixpoint.yaml', 'config.yaml'] as const;

export const TRIGGERS = [
  'zen_mcp_codereview',
  'task_complete',
  'code_changes_done',
  'commit',
] as const;

const text = z.string().trim().min(1);
const texts = z.array(text);
const variableName = z.string().regex(/^[A-Za-z_]\w*$/, 'Give the name of an environment variable');
const httpUrl = z.url({ protocol: /^https?$/ });
const seconds = z.int().min(1).max(86_400);
const severity = z.enum(SEVERITIES);

const fixAgentSchema = z.union([
  z.enum(['default', 'claude-code']),
  z.strictObject({ command: z.array(z.string()).min(1), env: z.array(variableName).optional() }),
]);

const modelsSchema = z.strictObject({
  review: texts.min(1).describe('Models that review. Each reviews the whole change.'),
  fix: texts.min(1).describe('Models that fix. A later attempt moves to the next in the list.'),
});

const providerSchema = z.strictObject({
  name: text,
  base_url: httpUrl,
  key_env: variableName.optional(),
  context_tokens: z.int().min(1024).optional(),
});

const scopeSchema = z.strictObject({
  enabled: z.boolean().describe('Limit the size of a fix and the files it may touch.'),
  max_file_changes: z.int().min(1).max(10_000).describe('Files that all attempts may change.'),
  max_line_changes: z.int().min(1).max(1_000_000).describe('Lines that all attempts may change.'),
});

const runTestsSchema = z.strictObject({
  enabled: z
    .boolean()
    .nullable()
    .describe(
      'Let a review run the checks, and show faults by them. The default follows the sandbox.',
    ),
  budget_seconds: seconds.describe('Time allowed for all that one review runs, setup included.'),
  max_mutants: z.int().min(0).max(1000).describe('Small faults that a review tries on the tests.'),
});

const pullRequestsSchema = z.strictObject({
  drafts: z.boolean().describe('Review a draft without being asked.'),
  authors: texts.describe('The only authors whose work is reviewed unasked. Empty means all.'),
  ignore_authors: texts.describe('Authors whose work is reviewed only on request, such as bots.'),
  targets: texts.describe('Globs of the target branches that are followed. Empty means all.'),
});

const mlflowSchema = z.strictObject({
  tracking_uri: httpUrl.nullable().describe('The MLflow tracking server to read traces from.'),
  experiments: texts.describe('Names or ids of the experiments to read.'),
  lookback_hours: z.number().positive().describe('How far back to read traces.'),
  max_traces: z.int().min(1).max(50_000).describe('The most traces to read, newest first.'),
  max_cost_usd: z.number().positive().describe('A trace that costs more is reported.'),
  max_tokens: z.int().positive().describe('A trace that uses more tokens is reported.'),
  max_latency_ms: z.number().positive().describe('The p95 allowed to a step that calls no model.'),
  max_model_latency_ms: z
    .number()
    .positive()
    .describe('The p95 allowed to a step that calls a model.'),
  max_error_rate: z.number().min(0).max(1).describe('Errors above this share of calls block.'),
  max_repeated_calls: z.int().min(1).describe('Identical calls allowed in one trace.'),
  max_untraced_share: z.number().min(0).max(1).describe('Share of a trace that may lack spans.'),
});

export const configSchema = z.strictObject({
  enabled: z.boolean().describe('Whether hooks and watched agents start reviews.'),
  triggers: z.array(z.enum(TRIGGERS)).describe('What starts a review by itself.'),
  check_agent_work: z.boolean().describe("Whether hooks run the checks on an agent's work."),
  review_prose: z.boolean().describe('Whether a triggered review of prose alone asks a model.'),
  severity_threshold: severity.describe('The lowest severity reported. The rest is folded away.'),
  fix_threshold: severity.describe('The lowest severity that blocks and becomes a task.'),
  confidence_threshold: z.int().min(0).max(100).describe('The lowest confidence that blocks.'),
  block_only_shown: z
    .boolean()
    .describe("Whether a model's finding blocks only once a test shows it."),
  max_fix_iterations: z.int().min(1).max(20).describe('Attempts that one approval covers.'),
  timeout_seconds: seconds.describe('Time allowed for each agent call.'),
  approval: z.enum(['manual', 'auto']).describe('Whether a fix waits for a person to approve it.'),
  auto_apply: z.boolean().describe('Apply an accepted fix without waiting for a person.'),
  focus_areas: texts.describe('What the reviewing models should look at hardest.'),
  conventions: z
    .array(conventionSchema)
    .describe('What the team has settled, for the reviewing models. Those of all sources add up.'),
  models: modelsSchema,
  providers: z
    .array(providerSchema)
    .describe('OpenAI-compatible endpoints. Name their models as provider/model.'),
  prices: z
    .array(z.strictObject({ model: text, input: z.number().min(0), output: z.number().min(0) }))
    .describe('US dollars per million tokens, to add to or correct the built-in price list.'),
  budget_usd: z.number().positive().nullable().describe('The most that one run may spend.'),
  max_concurrency: z.int().min(1).max(64).describe('Model calls or fixers at once in one run.'),
  ignore: texts.describe('Globs of files to skip, beside lockfiles and generated files.'),
  disabled_rules: texts.describe('Ids of built-in rules to switch off.'),
  analyzers: z
    .array(z.strictObject({ name: text, command: text }))
    .describe('Shell lines that print a SARIF report on the code under review.'),
  linter_rules: z
    .array(
      z.strictObject({
        rule: text,
        priority: z.enum(PRIORITIES).optional(),
        category: z.enum(CATEGORIES.value).optional(),
      }),
    )
    .describe("The priority or category of a linter's rules, named as in ruff/S6*."),
  fix_agent: fixAgentSchema.describe(
    'Who writes fixes. The default is the fix model, or rule rewrites without a key.',
  ),
  setup: z.array(setupSchema).describe('Shell lines that prepare a worktree, such as npm ci.'),
  checks: z.array(checkSchema).describe('Shell lines that must exit 0, such as npm test.'),
  pass_env: z.array(passedVariable).describe('Secret variables that setup and checks may have.'),
  sandbox: sandboxSchema,
  run_tests: runTestsSchema,
  check_timeout_seconds: seconds.describe('Time allowed for each setup, check or analyzer line.'),
  require_proof: z.boolean().describe('Reject a fix that no test was seen to prove.'),
  protected_paths: texts.describe('Globs of files that a fix may never touch.'),
  scope_check: scopeSchema,
  pull_requests: pullRequestsSchema,
  mlflow: mlflowSchema,
  webhook_url: httpUrl.nullable().describe('Where to announce approvals needed and escalations.'),
  export_dir: text.nullable().describe('A reviews/ folder that Fixpoint keeps current.'),
});

/** One source of settings: any subset of the keys. */
export const configLayerSchema = configSchema
  .extend({
    models: modelsSchema.partial(),
    sandbox: sandboxSchema.partial(),
    run_tests: runTestsSchema.partial(),
    scope_check: scopeSchema.partial(),
    pull_requests: pullRequestsSchema.partial(),
    mlflow: mlflowSchema.partial(),
  })
  .partial();

export type Config = z.infer<typeof configSchema>;
export type ConfigLayer = z.infer<typeof configLayerSchema>;

export const DEFAULT_CONFIG: Config = {
  enabled: true,
  triggers: ['zen_mcp_codereview', 'task_complete'],
  check_agent_work: true,
  review_prose: false,
  severity_threshold: 'medium',
  fix_threshold: 'high',
  confidence_threshold: 80,
  block_only_shown: false,
  max_fix_iterations: 3,
  timeout_seconds: 300,
  approval: 'manual',
  auto_apply: false,
  focus_areas: ['security', 'performance', 'quality'],
  conventions: [],
  models: { review: ['claude-opus-5-5'], fix: ['claude-opus-5-5'] },
  providers: [],
  prices: [],
  budget_usd: null,
  max_concurrency: 8,
  ignore: [],
  disabled_rules: [],
  analyzers: [],
  linter_rules: [],
  fix_agent: 'default',
  setup: [],
  checks: [],
  pass_env: [],
  sandbox: {
    enabled: false,
    hosts: [],
    services: [],
    read: [],
    memory_mb: 8192,
    max_processes: 2048,
  },
  run_tests: { enabled: null, budget_seconds: 300, max_mutants: 20 },
  check_timeout_seconds: 600,
  require_proof: false,
  protected_paths: [],
  scope_check: { enabled: true, max_file_changes: 10, max_line_changes: 500 },
  pull_requests: { drafts: false, authors: [], ignore_authors: [], targets: [] },
  mlflow: {
    tracking_uri: null,
    experiments: [],
    lookback_hours: 168,
    max_traces: 1000,
    max_cost_usd: 0.25,
    max_tokens: 100_000,
    max_latency_ms: 5000,
    max_model_latency_ms: 20_000,
    max_error_rate: 0.05,
    max_repeated_calls: 2,
    max_untraced_share: 0.5,
  },
  webhook_url: null,
  export_dir: null,
};

export function runsTests({ run_tests, sandbox }: Config): boolean {
  return run_tests.enabled ?? sandbox.enabled;
}
