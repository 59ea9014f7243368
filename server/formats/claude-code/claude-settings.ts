import { FixpointError } from '@/server/domain/errors';
import {
  fieldsOf,
  isFields,
  listOf,
  parseFields,
  textOf,
  type Fields,
} from '@/server/formats/loose-json';
import { ZEN_TOOL } from './triggers';

/** Longer than the hook's own deadline, since Claude Code takes a timeout for a pass. */
const GATE_TIMEOUT = 600;
const NOTE_TIMEOUT = 60;

const HOOKS: Record<string, { timeout: number; matcher?: string }> = {
  SessionStart: { timeout: NOTE_TIMEOUT },
  UserPromptSubmit: { timeout: NOTE_TIMEOUT },
  PostToolUse: { timeout: NOTE_TIMEOUT, matcher: ZEN_TOOL },
  TaskCompleted: { timeout: GATE_TIMEOUT },
  Stop: { timeout: GATE_TIMEOUT },
  SessionEnd: { timeout: NOTE_TIMEOUT },
};

const OUR_COMMAND = /(^|[\s/'"])fixpoint(\.js)?['"]? hook$/;

function isOurs(hook: unknown): boolean {
  return OUR_COMMAND.test(textOf(fieldsOf(hook).command));
}

function readSettings(file: string, text: string): Fields {
  const settings = text.trim() === '' ? {} : parseFields(text.trim());
  const hooks = settings?.hooks ?? {};
  if (
    settings &&
    isFields(hooks) &&
    Object.keys(HOOKS).every((event) => Array.isArray(hooks[event] ?? []))
  ) {
    return settings;
  }
  const fault = settings ? '"hooks" is not an object of lists' : 'it is not a JSON object';
  throw new FixpointError(
    'bad_input',
    `${file} was left as it is, because ${fault}. Mend it first.`,
  );
}

function withoutOurs(groups: unknown[]): unknown[] {
  return groups.flatMap((group) => {
    const hooks = listOf(fieldsOf(group).hooks);
    if (!hooks.some(isOurs)) return [group];
    const others = hooks.filter((hook) => !isOurs(hook));
    return others.length > 0 ? [{ ...fieldsOf(group), hooks: others }] : [];
  });
}

/** In the file's own indentation and line ends. */
function writeLike(text: string, settings: Fields): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const written = `${JSON.stringify(settings, null, indent)}\n`;
  return text.includes('\r\n') ? written.replaceAll('\n', '\r\n') : written;
}

/** Claude Code settings that run `command` for each of the gate's events, and keep all else. */
export function addGateHooks(file: string, text: string, command: string): string {
  const settings = readSettings(file, text);
  const hooks = { ...fieldsOf(settings.hooks) };
  for (const [event, { matcher, timeout }] of Object.entries(HOOKS)) {
    const ours = { matcher, hooks: [{ type: 'command', command, timeout }] };
    hooks[event] = [...withoutOurs(listOf(hooks[event])), ours];
  }
  return writeLike(text, { ...settings, hooks });
}

/** The settings without the gate's hooks; empty when nothing else is left. */
export function removeGateHooks(file: string, text: string): string {
  const settings = readSettings(file, text);
  const before = JSON.stringify(settings);
  const hooks = fieldsOf(settings.hooks);
  for (const event of Object.keys(HOOKS)) {
    const groups = listOf(hooks[event]);
    if (groups.length === 0) continue;
    const kept = withoutOurs(groups);
    if (kept.length > 0) hooks[event] = kept;
    else delete hooks[event];
  }
  if (JSON.stringify(settings) === before) return text;
  if (Object.keys(hooks).length === 0) delete settings.hooks;
  return Object.keys(settings).length === 0 ? '' : writeLike(text, settings);
}

export const GATE_EVENTS = Object.keys(HOOKS);

/** The gate's hooks that these settings hold. */
export function gateHooksIn(file: string, text: string): { event: string; command: string }[] {
  const hooks = fieldsOf(readSettings(file, text).hooks);
  return GATE_EVENTS.flatMap((event) =>
    listOf(hooks[event])
      .flatMap((group) => listOf(fieldsOf(group).hooks))
      .filter(isOurs)
      .map((hook) => ({ event, command: textOf(fieldsOf(hook).command) })),
  );
}
