import { PRIORITIES } from '@/server/domain/findings/priority';
import { CATEGORIES } from '@/server/domain/reviews/review-type';
import type { Control, Field, Option, RowColumn } from './field';

const SWITCH: Control = { kind: 'switch' };

function options(labels: Record<string, string>): Option[] {
  return Object.entries(labels).map(([value, label]) => ({ value, label }));
}

const choice = (labels: Record<string, string>): Control => ({
  kind: 'choice',
  options: options(labels),
});
const amount = (unit: string, blank?: string): Control => ({ kind: 'number', unit, blank });
const list = (item: string, placeholder: string): Control => ({ kind: 'list', item, placeholder });
const rows = (item: string, ...columns: RowColumn[]): Control => ({ kind: 'rows', item, columns });

const SEVERITY = choice({ critical: 'Critical', high: 'High', medium: 'Medium', low: 'Low' });

const TRIGGERS: Control = {
  kind: 'choices',
  options: options({
    task_complete: 'An agent completes a task',
    zen_mcp_codereview: 'An agent runs a zen or pal code review',
    code_changes_done: 'An agent finishes changing code',
    commit: 'An agent commits',
  }),
};

const PROVIDERS = rows(
  'provider',
  { key: 'name', label: 'Name', placeholder: 'local', kind: 'text' },
  { key: 'base_url', label: 'Base URL', placeholder: 'http://localhost:11434/v1', kind: 'text' },
  { key: 'key_env', label: 'Key variable', placeholder: 'None', kind: 'text', isOptional: true },
  {
    key: 'context_tokens',
    label: 'Context',
    placeholder: 'Tokens',
    kind: 'number',
    isOptional: true,
  },
);

const PRICES = rows(
  'price',
  { key: 'model', label: 'Model', placeholder: 'provider/model', kind: 'text' },
  { key: 'input', label: 'Input', placeholder: '', kind: 'number' },
  { key: 'output', label: 'Output', placeholder: '', kind: 'number' },
);

const ANALYZERS = rows(
  'analyzer',
  { key: 'name', label: 'Name', placeholder: 'ruff', kind: 'text' },
  {
    key: 'command',
    label: 'Command',
    placeholder: 'ruff check --output-format sarif',
    kind: 'text',
  },
);

const LINTER_RULES = rows(
  'linter rule',
  { key: 'rule', label: 'Rule', placeholder: 'Such as ruff/S6*', kind: 'text' },
  {
    key: 'priority',
    label: 'Priority',
    placeholder: 'Unchanged',
    kind: 'text',
    choices: PRIORITIES,
    isOptional: true,
  },
  {
    key: 'category',
    label: 'Category',
    placeholder: 'Unchanged',
    kind: 'text',
    choices: CATEGORIES.value,
    isOptional: true,
  },
);

export const SETUP = {
  kind: 'commands',
  item: 'setup line',
  placeholder: 'npm ci',
  extras: [
    {
      key: 'depends_on',
      label: 'Depends on',
      hint: 'Files, one a line. While they are unchanged, what the line installed is reused.',
      placeholder: 'package-lock.json',
    },
  ],
} satisfies Control;

export const CHECKS = {
  kind: 'commands',
  item: 'check',
  placeholder: 'npm test',
  extras: [
    {
      key: 'paths',
      label: 'Paths',
      hint: 'Globs, one a line. The check runs only when one of them changes.',
      placeholder: 'api/**',
    },
    {
      key: 'junit',
      label: 'JUnit report',
      hint: 'Where it writes JUnit XML, if Fixpoint does not know its test runner.',
      placeholder: 'report.xml',
    },
  ],
} satisfies Control;

function fields(byKey: Record<string, [label: string, control: Control]>): Field[] {
  return Object.entries(byKey).map(([key, [label, control]]) => ({ key, label, control }));
}

/** Every key of the configuration. Help texts and limits come from the schema. */
export const SECTIONS = {
  Thresholds: fields({
    fix_threshold: ['Fix threshold', SEVERITY],
    confidence_threshold: ['Confidence threshold', { kind: 'slider' }],
    severity_threshold: ['Severity threshold', SEVERITY],
  }),
  Reviews: fields({
    enabled: ['Automatic reviews', SWITCH],
    triggers: ['Triggers', TRIGGERS],
    check_agent_work: ["Run checks on an agent's work", SWITCH],
    review_prose: ['Ask models about prose', SWITCH],
    block_only_shown: ['Block only on what is shown', SWITCH],
    focus_areas: ['Focus areas', list('focus area', 'security')],
    ignore: ['Ignored files', list('pattern', 'vendor/**')],
    disabled_rules: ['Disabled rules', list('rule', 'eval-of-non-literal')],
    analyzers: ['Analyzers', ANALYZERS],
    linter_rules: ['Linter rules', LINTER_RULES],
  }),
  Conventions: fields({ conventions: ['Team conventions', { kind: 'conventions' }] }),
  Fixes: fields({
    approval: ['Approval', choice({ manual: 'Manual', auto: 'Automatic' })],
    auto_apply: ['Apply automatically', SWITCH],
    max_fix_iterations: ['Max fix iterations', amount('attempts')],
    fix_agent: ['Fix agent', { kind: 'fix-agent' }],
  }),
  Verification: fields({
    setup: ['Setup', SETUP],
    checks: ['Checks', CHECKS],
    pass_env: ['Passed variables', list('passed variable', 'NPM_TOKEN')],
    'run_tests.enabled': ['Tests in a review', { kind: 'optional-switch', blank: 'If sandboxed' }],
    'run_tests.budget_seconds': ['Time for those tests', amount('seconds')],
    'run_tests.max_mutants': ['Mutants in a review', amount('mutants')],
    check_timeout_seconds: ['Command timeout', amount('seconds')],
    require_proof: ['Require proof', SWITCH],
    protected_paths: ['Protected paths', list('path', '.github/**')],
    'scope_check.enabled': ['Scope check', SWITCH],
    'scope_check.max_file_changes': ['Max file changes', amount('files')],
    'scope_check.max_line_changes': ['Max line changes', amount('lines')],
  }),
  Sandbox: fields({
    'sandbox.enabled': ['Use the sandbox', SWITCH],
    'sandbox.hosts': ['Hosts for setup', list('host', 'github.com')],
    'sandbox.services': ['Services', list('service', 'localhost:5432')],
    'sandbox.read': ['Readable folders', list('folder', '/srv/fixtures')],
    'sandbox.memory_mb': ['Memory limit', amount('MB')],
    'sandbox.max_processes': ['Process limit', amount('at once')],
  }),
  Models: fields({
    'models.review': ['Review models', list('review model', 'claude-opus-5-5')],
    'models.fix': ['Fix models', list('fix model', 'claude-opus-5-5')],
    providers: ['Providers', PROVIDERS],
    prices: ['Prices', PRICES],
    budget_usd: ['Budget', amount('USD', 'No limit')],
    timeout_seconds: ['Agent timeout', amount('seconds')],
    max_concurrency: ['Concurrency', amount('at once')],
  }),
  'Pull requests': fields({
    'pull_requests.drafts': ['Review drafts', SWITCH],
    'pull_requests.targets': ['Target branches', list('target branch', 'release/*')],
    'pull_requests.authors': ['Only these authors', list('author', 'login')],
    'pull_requests.ignore_authors': ['Ignored authors', list('ignored author', 'dependabot[bot]')],
  }),
  MLflow: fields({
    'mlflow.tracking_uri': ['Tracking server', { kind: 'text', blank: 'None' }],
    'mlflow.experiments': ['Experiments', list('experiment', 'checkout-agent')],
    'mlflow.lookback_hours': ['Look back', amount('hours')],
    'mlflow.max_traces': ['Max traces', amount('traces')],
    'mlflow.max_cost_usd': ['Cost of a trace', amount('USD')],
    'mlflow.max_tokens': ['Tokens of a trace', amount('tokens')],
    'mlflow.max_latency_ms': ['Step latency', amount('ms')],
    'mlflow.max_model_latency_ms': ['Model step latency', amount('ms')],
    'mlflow.max_error_rate': ['Error rate', amount('0 to 1')],
    'mlflow.max_repeated_calls': ['Repeated calls', amount('calls')],
    'mlflow.max_untraced_share': ['Untraced share', amount('0 to 1')],
  }),
  Integrations: fields({
    webhook_url: ['Webhook URL', { kind: 'secret' }],
    export_dir: ['Export folder', { kind: 'text', blank: 'None' }],
  }),
};

export const FIELDS: Field[] = Object.values(SECTIONS).flat();

const EVERYDAY = [
  ...SECTIONS.Thresholds.map(({ key }) => key),
  'enabled',
  'triggers',
  'focus_areas',
  'ignore',
  'disabled_rules',
  'conventions',
  ...SECTIONS.Fixes.map(({ key }) => key),
  'setup',
  'checks',
  'require_proof',
  'sandbox.enabled',
  'models.review',
  'models.fix',
  'budget_usd',
  'pull_requests.drafts',
  'mlflow.tracking_uri',
  'mlflow.experiments',
  ...SECTIONS.Integrations.map(({ key }) => key),
];

/** Whether most people need the setting. The others, and so any new one, start folded away. */
export function isEveryday(key: string): boolean {
  return EVERYDAY.includes(key);
}

export function labelOf(key: string): string {
  return FIELDS.find((field) => field.key === key)?.label ?? key;
}
