import { count } from '../../server/domain/words';

export interface Skip {
  file: string;
  reason: string | undefined;
}

/** A line for each reason, so that a green run never hides what it left out. */
export function describeSkips(skips: Skip[]) {
  const reasons = skips.map(({ file, reason }) => reason ?? `${file} gives no reason`);
  return [...new Set(reasons)].sort().map((reason) => {
    const tests = reasons.filter((other) => other === reason);
    return `Skipped ${count(tests.length, 'test')}: ${reason}`;
  });
}
