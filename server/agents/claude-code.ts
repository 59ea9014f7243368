import type { WorkContext } from '@/server/agents/work-context';
import { FixpointError } from '@/server/domain/errors';
import {
  ClaudeStream,
  type ClaudeEvent,
  type ClaudeResult,
} from '@/server/formats/claude-code/claude-stream';
import { agentEnvironment } from '@/server/platform/environment';
import { runInWorktree } from '@/server/workspace/run-in-worktree';
import { ClaudeSpending, overBudget, requireBudget } from './claude-spending';
import { processError, type ProgramJob, type ProgramReport } from './program';

// No Bash, no MCP server and none of the branch's own hooks or settings.
const FLAGS = [
  ['-p', '--output-format', 'stream-json', '--verbose', '--no-session-persistence'],
  ['--include-partial-messages'],
  ['--restricted', '--strict-mcp-config', '--permission-mode', 'acceptEdits'],
  ['--tools', 'Read,Edit,Write,Glob,Grep'],
].flat();

// How Claude Code signs in and reaches its API.
const VARIABLES = [
  'ANTHROPIC_API_KEY',
  'ANTHROPIC_AUTH_TOKEN',
  'ANTHROPIC_BASE_URL',
  'CLAUDE_CODE_OAUTH_TOKEN',
  'CLAUDE_CODE_MAX_RETRIES',
  'CLAUDE_CONFIG_DIR',
  'HTTPS_PROXY',
  'NO_PROXY',
  'NODE_EXTRA_CA_CERTS',
  'USER',
];
const QUIET = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', DISABLE_AUTOUPDATER: '1' };

function unreachable(detail: string): FixpointError {
  const remedy = 'Check its sign-in or ANTHROPIC_API_KEY, and the model in models.fix, then retry.';
  return new FixpointError('unavailable', `Claude Code got no answer: ${detail}. ${remedy}`);
}

function describe(event: ClaudeEvent, folder: string): string | null {
  if (event.kind === 'text') return event.text;
  if (event.kind === 'retry') return `Retrying after an API error: ${event.error}`;
  if (event.kind === 'tool_result' && event.failed) return `Tool error: ${event.text}`;
  if (event.kind !== 'tool_use') return null;
  const subject = event.input.file_path ?? event.input.pattern;
  if (typeof subject !== 'string') return event.name;
  return `${event.name} ${subject.replace(`${folder}/`, '')}`;
}

function resultError(result: ClaudeResult): string | null {
  return result.failed ? `Claude Code gave up: ${result.text}` : null;
}

function noteOf({ text, deniedTools }: ClaudeResult): string {
  if (deniedTools.length === 0) return text;
  return `${text}\n\nClaude Code was denied: ${[...new Set(deniedTools)].join(', ')}.`;
}

function abortIfSpent(context: WorkContext, work: AbortController): void {
  try {
    requireBudget(context);
  } catch (error) {
    work.abort(error);
  }
}

/** With no model named, Claude Code uses the one that the user's account defaults to. */
export async function runClaudeCode(
  context: WorkContext,
  job: ProgramJob & { model: string | null; instructions: string },
): Promise<ProgramReport> {
  const { config } = context;
  const { folder, model } = job;
  const stream = new ClaudeStream();
  const seen: { result?: ClaudeResult; last?: ClaudeEvent } = {};
  const spending = new ClaudeSpending(context);
  const budget = new AbortController();
  const follow = (event: ClaudeEvent): void => {
    seen.last = event;
    spending.follow(event);
    // After a tool comes another call, and fixers beside this one spend from the same budget.
    if (event.kind.startsWith('tool_')) abortIfSpent(context, budget);
    if (event.kind === 'result') seen.result = event;
    const line = describe(event, folder);
    if (line) job.say(line);
  };
  const left = requireBudget(context);
  const choices = [
    ...(model ? ['--model', model] : []),
    ...(left === null ? [] : ['--max-budget-usd', String(left)]),
  ];
  const instructions = ['--append-system-prompt', job.instructions];
  const ended = await runInWorktree(['claude', ...FLAGS, ...choices, ...instructions], {
    cwd: folder,
    env: { ...agentEnvironment(context.env, VARIABLES), ...QUIET },
    timeoutSeconds: config.timeout_seconds,
    signal: AbortSignal.any([context.signal, budget.signal]),
    input: job.input,
    onStdout: (chunk) => stream.push(chunk).forEach(follow),
  }).finally(() => {
    stream.end().forEach(follow);
    spending.settle(seen.result?.usage);
  });

  const { result, last } = seen;
  if (last?.kind === 'retry') throw unreachable(last.error);
  const crash = processError(ended, config.timeout_seconds);
  if (!result) return { note: ended.output, error: crash ?? 'Claude Code ended with no result.' };
  if (result.apiError) throw unreachable(result.text);
  if (result.subtype === 'error_max_budget_usd') throw overBudget(config.budget_usd);
  return { note: noteOf(result), error: resultError(result) ?? crash };
}
