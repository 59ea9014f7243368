import { FixpointError } from '@/server/domain/errors';
import { addUsage, NO_USAGE, type Tokens, type Usage } from '@/server/domain/runs/usage';
import type { ClaudeEvent } from '@/server/formats/claude-code/claude-stream';
import { DEAREST_PRICE, priceOf, usageOf } from '@/server/models/prices';
import type { Account } from './agent-cli';

export function overBudget(budget: number | null): FixpointError {
  const remedy = 'Raise budget_usd and review again.';
  return new FixpointError('unavailable', `The budget of $${budget} is spent. ${remedy}`);
}

/** What the whole run may still spend, or null without a budget. Throws where that is nothing. */
export function requireBudget({ config, meter }: Account): number | null {
  if (config.budget_usd === null) return null;
  const spent = meter.spent().costUsd;
  if (spent === null) {
    throw new FixpointError(
      'bad_input',
      'budget_usd cannot be kept, because an earlier call had no price. ' +
        'Add its model to prices and review again, or remove budget_usd.',
    );
  }
  if (spent >= config.budget_usd) throw overBudget(config.budget_usd);
  return config.budget_usd - spent;
}

/**
 * Puts each of Claude Code's calls on the run's meter as it happens. Its own total comes only at
 * the end: too late for a fixer beside it, and never if it is killed.
 */
export class ClaudeSpending {
  private readonly calls: { model: string; tokens: Tokens }[] = [];
  private recorded = NO_USAGE;

  constructor(private readonly account: Account) {}

  follow(event: ClaudeEvent): void {
    const last = this.calls.at(-1);
    if (event.kind === 'call_start') this.calls.push({ model: event.model, tokens: event.tokens });
    else if (event.kind === 'call_end' && last) last.tokens = { ...last.tokens, ...event.tokens };
    else return;
    this.raiseTo(this.estimate());
  }

  /** Claude Code's own total, where it gave one, replaces the estimate. */
  settle(total: Usage | undefined): void {
    const { calls, recorded, account } = this;
    // Its count of turns is not one of calls: it grows with each tool that is used.
    const spent = total ? { ...total, calls: calls.length || total.calls } : recorded;
    const costs = calls.map(
      ({ model, tokens }) => usageOf(tokens, priceOf(model, account.config)).costUsd,
    );
    if (total ? total.costUsd === null : costs.includes(null)) {
      // What was guessed for a model with no price must not stay behind as a known cost.
      this.raiseTo({
        ...spent,
        costUsd: costs.reduce<number>((sum, cost) => sum + (cost ?? 0), 0),
      });
      this.raiseTo({ ...spent, costUsd: null });
    } else if (total) this.raiseTo(spent);
  }

  private estimate(): Usage {
    return this.calls
      .map(({ model, tokens }) =>
        usageOf(tokens, priceOf(model, this.account.config) ?? DEAREST_PRICE),
      )
      .reduce(addUsage);
  }

  private raiseTo(total: Usage): void {
    const { recorded } = this;
    this.recorded = total;
    this.account.meter.record({
      calls: total.calls - recorded.calls,
      inputTokens: total.inputTokens - recorded.inputTokens,
      cachedTokens: total.cachedTokens - recorded.cachedTokens,
      outputTokens: total.outputTokens - recorded.outputTokens,
      costUsd: total.costUsd === null ? null : total.costUsd - (recorded.costUsd ?? 0),
    });
  }
}
