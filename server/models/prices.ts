import { NO_USAGE, type Tokens, type Usage } from '@/server/domain/runs/usage';
import type { Config } from '@/server/domain/settings/config';

/** US dollars per million tokens. */
interface Rates {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface Price extends Rates {
  /** What the whole call costs instead, once its input is longer than `over` tokens. */
  longPrompt?: Rates & { over: number };
}

/** For a model whose cache prices are not known. */
function withoutCacheRates({ input, output }: Pick<Price, 'input' | 'output'>): Price {
  return { input, output, cacheRead: input, cacheWrite: input };
}

// From the model pages of platform.claude.com, December 2026. docs/models.md notes the exceptions.
const LIST_PRICES: Record<string, Price> = {
  'claude-opus-5-6': { input: 4, output: 20, cacheRead: 0.2, cacheWrite: 5 },
  'claude-opus-5-5': { input: 4, output: 20, cacheRead: 0.2, cacheWrite: 5 },
  'claude-opus-5': { input: 5, output: 25, cacheRead: 0.5, cacheWrite: 6.25 },
  'claude-sonnet-5-6': withoutCacheRates({ input: 2, output: 10 }),
  'claude-sonnet-5': { input: 2, output: 10, cacheRead: 0.2, cacheWrite: 2.5 },
  'claude-haiku-5-5': {
    input: 0.1,
    output: 0.5,
    cacheRead: 0.01,
    cacheWrite: 0.125,
    longPrompt: { over: 100_000, input: 0.5, output: 2.5, cacheRead: 0.05, cacheWrite: 0.625 },
  },
};

/** Stands in for a price that will be known later, so that a budget errs on the safe side. */
export const DEAREST_PRICE = Object.values(LIST_PRICES).reduce((dearest, price) =>
  price.output > dearest.output ? price : dearest,
);

export function priceOf(model: string, config: Pick<Config, 'prices'>): Price | null {
  const own = config.prices.findLast((price) => price.model === model);
  return own ? withoutCacheRates(own) : (LIST_PRICES[model.replace(/^anthropic\//, '')] ?? null);
}

export function costOf(tokens: Tokens, price: Price): number {
  const { longPrompt } = price;
  const rates = longPrompt && inputOf(tokens) > longPrompt.over ? longPrompt : price;
  const kinds = ['input', 'output', 'cacheRead', 'cacheWrite'] as const;
  return kinds.reduce((sum, kind) => sum + tokens[kind] * rates[kind], 0) / 1e6;
}

function inputOf({ input, cacheRead, cacheWrite }: Tokens): number {
  return input + cacheRead + cacheWrite;
}

export function usageOf(tokens: Tokens | null, price: Price | null): Usage {
  if (!tokens) {
    const isFree = price?.input === 0 && price.output === 0;
    return { ...NO_USAGE, calls: 1, costUsd: isFree ? 0 : null };
  }
  return {
    calls: 1,
    inputTokens: inputOf(tokens),
    cachedTokens: tokens.cacheRead,
    outputTokens: tokens.output,
    costUsd: price && costOf(tokens, price),
  };
}
