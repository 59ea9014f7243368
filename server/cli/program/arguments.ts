import { InvalidArgumentError } from 'commander';
import { REVIEW_TYPES, type ReviewType } from '@/server/domain/reviews/review-type';
import {
  OBJECTION_KINDS,
  toObjectionKind,
  type ObjectionKind,
} from '@/server/domain/runs/objections';

export function integer(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

export function commaList(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

export function reviewerList(text: string): ReviewType[] {
  const names = commaList(text.toLowerCase());
  const known = REVIEW_TYPES.filter((type) => names.includes(type));
  if (known.length > 0 && known.length === new Set(names).size) return known;
  throw new InvalidArgumentError(`Choose from ${REVIEW_TYPES.join(', ')}.`);
}

export function objectionList(text: string, earlier: ObjectionKind[] = []): ObjectionKind[] {
  const kinds = commaList(text).map((name) => {
    const kind = toObjectionKind(name);
    if (kind) return kind;
    throw new InvalidArgumentError(`Choose from ${OBJECTION_KINDS.join(', ')}.`);
  });
  return [...earlier, ...kinds];
}
