import { FixpointError } from '@/server/domain/errors';
import type { Meter } from './meter';
import { costOf, type Price } from './prices';

const CHARACTERS_PER_TOKEN = 4;

interface NextCall {
  model: string;
  price: Price | null;
  /** The length of the text that the provider has not seen yet. */
  characters: number;
}

function dollars(amount: number): string {
  return `$${Number(amount.toPrecision(3))}`;
}

/** Refuses a call whose new input alone would take the run past its budget. */
export function checkBudget(budget: number | null, meter: Meter, call: NextCall): void {
  if (budget === null) return;
  const spent = meter.spent().costUsd;
  if (call.price === null || spent === null) {
    const cause =
      call.price === null
        ? `the price of ${call.model} is unknown. Add it to prices`
        : 'an earlier call had no price or no count of tokens. Review again with other models';
    throw new FixpointError(
      'bad_input',
      `budget_usd cannot be kept, because ${cause}, or remove budget_usd.`,
    );
  }
  const input = call.characters / CHARACTERS_PER_TOKEN;
  const estimate = costOf({ input, output: 0, cacheRead: 0, cacheWrite: 0 }, call.price);
  if (spent + estimate < budget) return;
  throw new FixpointError(
    'unavailable',
    `The budget of ${dollars(budget)} does not cover another call to ${call.model}: ` +
      `the run has spent ${dollars(spent)}. Raise budget_usd and review again; ` +
      'finished work is not paid for twice.',
  );
}
