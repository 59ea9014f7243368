import type { WorkContext } from '@/server/agents/work-context';
import { FixpointError } from '@/server/domain/errors';
import {
  ClaudeStream,
  type ClaudeEvent,
  type ClaudeResult,
} from '@/server/formats/claude-code/claude-stream';
import { agentEnvironment } from '@/server/platform/environment';
import { runInWorktree } from '@/server/workspace/run-in-worktree';
import { processError, type ProgramJob, type ProgramReport } from './program';

// No Bash, no MCP server and none of the branch's own hooks or settings.
const FLAGS = [
  ['-p', '--output-format', 'stream-json', '--verbose', '--no-session-persistence'],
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

function overBudget(budget: number | null): FixpointError {
  const remedy = 'Raise budget_usd and review again.';
  return new FixpointError('unavailable', `The budget of $${budget} is spent. ${remedy}`);
}

function budgetFlags({ config, meter }: WorkContext): string[] {
  if (config.budget_usd === null) return [];
  const left = config.budget_usd - (meter.spent().costUsd ?? config.budget_usd);
  if (left <= 0) throw overBudget(config.budget_usd);
  return ['--max-budget-usd', String(left)];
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

/** With no model named, Claude Code uses the one that the user's account defaults to. */
export async function runClaudeCode(
  context: WorkContext,
  job: ProgramJob & { model: string | null; instructions: string },
): Promise<ProgramReport> {
  const { config } = context;
  const { folder, model } = job;
  const stream = new ClaudeStream();
  const seen: { result?: ClaudeResult; last?: ClaudeEvent } = {};
  const follow = (event: ClaudeEvent): void => {
    seen.last = event;
    if (event.kind === 'result') seen.result = event;
    const line = describe(event, folder);
    if (line) job.say(line);
  };
  const choices = [...(model ? ['--model', model] : []), ...budgetFlags(context)];
  const instructions = ['--append-system-prompt', job.instructions];
  const ended = await runInWorktree(['claude', ...FLAGS, ...choices, ...instructions], {
    cwd: folder,
    env: { ...agentEnvironment(context.env, VARIABLES), ...QUIET },
    timeoutSeconds: config.timeout_seconds,
    signal: context.signal,
    input: job.input,
    onStdout: (chunk) => stream.push(chunk).forEach(follow),
  });
  stream.end().forEach(follow);

  const { result, last } = seen;
  if (last?.kind === 'retry') throw unreachable(last.error);
  const crash = processError(ended, config.timeout_seconds);
  if (!result) return { note: ended.output, error: crash ?? 'Claude Code ended with no result.' };
  context.meter.record(result.usage);
  if (result.apiError) throw unreachable(result.text);
  if (result.subtype === 'error_max_budget_usd') throw overBudget(config.budget_usd);
  return { note: noteOf(result), error: resultError(result) ?? crash };
}
