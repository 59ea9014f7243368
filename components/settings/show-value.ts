import { HIDDEN_VALUE } from '@/server/domain/settings/settings-changes';

/** A setting's value on one line. */
export function showValue(value: unknown): string {
  if (value === HIDDEN_VALUE) return 'a hidden URL';
  if (typeof value === 'string' || typeof value === 'number') return String(value);
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  if (!value) return 'none';
  if (Array.isArray(value)) return value.map(showValue).join(', ') || 'none';
  const pairs = Object.entries(value).map(([key, item]) => `${key}: ${showValue(item)}`);
  return `(${pairs.join('; ')})`;
}
