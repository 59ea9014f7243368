import { configLayerSchema, type ConfigLayer } from './config';
import { flattenLayer, nestLayer } from './config-layers';

/** Stands for a webhook URL wherever settings leave the server: whoever has the URL can post. */
export const HIDDEN_VALUE = '[hidden]';

/** A missing `before` or `after` means that the value was, or is now, inherited. */
export interface SettingChange {
  key: string;
  before?: unknown;
  after?: unknown;
}

export interface SettingsEdit {
  set: ConfigLayer;
  /** Dotted keys that are to be inherited again. */
  reset: string[];
}

export function isSameValue(a: unknown, b: unknown): boolean {
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object') return a === b;
  const others = new Map(Object.entries(b));
  const entries = Object.entries(a);
  return (
    entries.length === others.size &&
    entries.every(([key, value]) => isSameValue(value, others.get(key)))
  );
}

export function changesBetween(before: ConfigLayer, after: ConfigLayer): SettingChange[] {
  const [was, is] = [flattenLayer(before), flattenLayer(after)];
  return [...new Set([...Object.keys(was), ...Object.keys(is)])]
    .filter((key) => !isSameValue(was[key], is[key]))
    .toSorted()
    .map((key) => ({ key, before: was[key], after: is[key] }));
}

/** The dotted keys of `layer` to which a later layer gives another value. */
export function overriddenKeys(layer: ConfigLayer, later: ConfigLayer): string[] {
  return changesBetween(layer, later)
    .filter(({ before, after }) => before !== undefined && after !== undefined)
    .map(({ key }) => key);
}

export function applyEdit(layer: ConfigLayer, { set, reset }: SettingsEdit): ConfigLayer {
  const kept = Object.entries(flattenLayer(layer)).filter(([key]) => !reset.includes(key));
  return configLayerSchema.parse(nestLayer({ ...Object.fromEntries(kept), ...flattenLayer(set) }));
}

export function hideSecret(key: string, value: unknown): unknown {
  return key === 'webhook_url' && typeof value === 'string' ? HIDDEN_VALUE : value;
}

/** A layer by dotted key, fit to show. */
export function visibleValues(layer: ConfigLayer): Record<string, unknown> {
  const entries = Object.entries(flattenLayer(layer));
  return Object.fromEntries(entries.map(([key, value]) => [key, hideSecret(key, value)]));
}
