import { FixpointError } from '@/server/domain/errors';

const LIMITS = { 'changed files': 10_000, 'changed lines': 500_000, 'bytes of diff': 250_000_000 };

export function refuseOverLimit(amount: number, unit: keyof typeof LIMITS): void {
  if (amount <= LIMITS[unit]) return;
  const [found, limit] = [amount, LIMITS[unit]].map((number) => number.toLocaleString('en-US'));
  throw new FixpointError(
    'bad_input',
    `This change has ${found} ${unit}; the limit is ${limit}. ` +
      'Review it in parts, with a nearer base.',
  );
}

export function refuseTooManyLines(files: { additions: number; deletions: number }[]): void {
  const lines = files.reduce((total, file) => total + file.additions + file.deletions, 0);
  refuseOverLimit(lines, 'changed lines');
}
