import type { Outputs } from '@/components/api/trpc';
import { configLayerSchema } from '@/server/domain/settings/config';
import { nestLayer } from '@/server/domain/settings/config-layers';
import { isSameValue, type SettingsEdit } from '@/server/domain/settings/settings-changes';
import type { Field } from './field';
import { FIELDS } from './fields';
import { parseField } from './parse-field';

export type Settings = Outputs['settings']['get'];
type Saved = Pick<Settings, 'own' | 'inherited'>;

/** A typed value that equals the inherited one stays inherited. */
export type Entry = { kind: 'typed'; input: unknown } | { kind: 'inherit' };
export type Entries = Record<string, Entry>;

export interface FieldState {
  field: Field;
  /** What the control shows. */
  input: unknown;
  /** What would be in effect after saving. While the input is invalid, the saved value. */
  value: unknown;
  saved: unknown;
  /** Whether the scope would set it, or inherit it. */
  isOwn: boolean;
  isChanged: boolean;
  error: string | null;
}

function stateOf(field: Field, { own, inherited }: Saved, entry: Entry | undefined): FieldState {
  const { key } = field;
  const isOwn = key in own;
  const saved = isOwn ? own[key] : inherited[key];
  const untouched = {
    field,
    input: saved,
    value: saved,
    saved,
    isOwn,
    isChanged: false,
    error: null,
  };
  if (!entry) return untouched;
  if (entry.kind === 'inherit') {
    const value = inherited[key];
    return { ...untouched, input: value, value, isOwn: false, isChanged: isOwn };
  }

  const { input } = entry;
  const parsed = parseField(field, input);
  if ('error' in parsed) return { ...untouched, input, isOwn: true, isChanged: true, ...parsed };
  // What is saved may be spelt another way, as `{ run: line }` is of `line`.
  const isChanged = !isSameValue(parsed, parseField(field, saved));
  return { ...untouched, input, value: parsed.value, isOwn: isOwn || isChanged, isChanged };
}

/** Every field as it stands with the unsaved entries laid over what is saved. */
export function fieldStates(saved: Saved, entries: Entries): FieldState[] {
  return FIELDS.map((field) => stateOf(field, saved, entries[field.key]));
}

export function editOf(states: FieldState[]): SettingsEdit {
  const changed = states.filter(({ isChanged }) => isChanged);
  const set = changed.filter(({ isOwn }) => isOwn).map(({ field, value }) => [field.key, value]);
  return {
    set: configLayerSchema.parse(nestLayer(Object.fromEntries(set))),
    reset: changed.filter(({ isOwn }) => !isOwn).map(({ field }) => field.key),
  };
}
