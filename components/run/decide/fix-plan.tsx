import type { ReactElement, ReactNode } from 'react';
import type { Outputs } from '@/components/api/trpc';
import { CheckFacts, CommandLines } from '@/components/repositories/command-lines';
import { TrustPrompt } from '@/components/repositories/trust/trust-prompt';
import type { Run } from '@/components/run/run-detail';
import { formatCost, formatSpent } from '@/components/status/format';
import { LinkButton } from '@/components/ui/button';
import { CodeBlock } from '@/components/ui/code-block';
import { Disclosure } from '@/components/ui/disclosure';
import { formatDuration } from '@/components/ui/duration';
import { Fact, Facts } from '@/components/ui/facts';
import { Notice } from '@/components/ui/notice';
import { count } from '@/server/domain/words';

export type FixPlan = Outputs['runs']['plan'];

const LONGEST_NAME = 60;

function commandOf({ config: { fix_agent } }: FixPlan): string | null {
  return typeof fix_agent === 'object' ? fix_agent.command.join(' ') : null;
}

/** Short enough for a sentence. A command can be a whole script, and is cut. */
export function fixerName(plan: FixPlan): string {
  const { fixers, rewritesOnly } = plan;
  const line = commandOf(plan)?.replace(/\s+/g, ' ');
  if (line) return line.length > LONGEST_NAME ? `${line.slice(0, LONGEST_NAME)}…` : line;
  if (rewritesOnly) return 'Rule rewrites, with no model';
  return fixers.names.join(', then ') || 'None available';
}

function Fixer({ plan }: { plan: FixPlan }): ReactNode {
  const [name, command] = [fixerName(plan), commandOf(plan)];
  if (command === null || command === name) return name;
  return (
    <Disclosure className="-my-0.5" summary={<span className="text-ink">{name}</span>}>
      <CodeBlock className="max-h-48! whitespace-pre-wrap">{command}</CodeBlock>
    </Disclosure>
  );
}

export function planInBrief(plan: FixPlan): string {
  const { max_fix_iterations, checks, sandbox, budget_usd } = plan.config;
  return [
    `Fixer: ${fixerName(plan)}`,
    `up to ${count(max_fix_iterations, 'attempt')}`,
    checks.length > 0 ? count(checks.length, 'check') : 'no checks',
    ...(checks.length > 0 ? [sandbox.enabled ? 'sandbox on' : 'sandbox off'] : []),
    budget_usd === null ? 'no budget limit' : `budget ${formatCost(budget_usd)}`,
  ].join(' · ');
}

export function PlanFacts(props: { plan: FixPlan; run: Run; files: string[] }): ReactElement {
  const { plan, run, files } = props;
  const { config } = plan;
  const { enabled, max_file_changes, max_line_changes } = config.scope_check;
  const spent = run.usage.calls > 0 ? `; ${formatSpent(run)} spent so far` : '';
  return (
    <Facts>
      <Fact label="Fixer">
        <Fixer plan={plan} />
      </Fact>
      <Fact label="Files">
        <CommandLines lines={files} />
      </Fact>
      <Fact label="Attempts">
        Up to {config.max_fix_iterations}, with {formatDuration(config.timeout_seconds * 1000)} for
        each call
      </Fact>
      <Fact label="Scope">
        {enabled
          ? `At most ${count(max_file_changes, 'file')} and ${count(max_line_changes, 'line')}`
          : 'No limit'}
      </Fact>
      <CheckFacts {...config} />
      {config.require_proof && <Fact label="Proof">A test must be seen to prove the fix</Fact>}
      <Fact label="Budget">
        {config.budget_usd === null ? 'No limit' : formatCost(config.budget_usd)}
        {spent}
      </Fact>
    </Facts>
  );
}

/** What would make the fix fail, or leave it unchecked. */
export function PlanWarnings(props: { plan: FixPlan; run: Run; tasks: string[] }): ReactElement {
  const { plan, run, tasks } = props;
  const beyond = plan.beyondFixer.filter((key) => tasks.includes(key));
  return (
    <>
      {plan.fixers.problem && <Notice tone="warning">{plan.fixers.problem}</Notice>}
      {plan.sandboxProblem && plan.config.checks.length > 0 && (
        <Notice tone="warning" title="The checks would fail on this server, which has no sandbox">
          {plan.sandboxProblem}
        </Notice>
      )}
      {beyond.length > 0 && (
        <Notice tone="warning">
          No rule can rewrite {beyond.join(', ')}, so the run would escalate. Leave{' '}
          {beyond.length === 1 ? 'it' : 'them'} out, or set an API key or another fix agent.
        </Notice>
      )}
      {plan.untrusted && <TrustPrompt repositoryId={run.repositoryId} untrusted={plan.untrusted} />}
      {plan.config.checks.length === 0 && !plan.untrusted?.values.checks && (
        <Notice
          tone="warning"
          action={
            <LinkButton size="sm" href={`/repositories/${run.repositoryId}`}>
              Set up checks
            </LinkButton>
          }
        >
          No checks are set, so no test will be run on the fix.
        </Notice>
      )}
    </>
  );
}
