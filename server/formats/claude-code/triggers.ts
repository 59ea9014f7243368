import type { Trigger } from '@/server/domain/agent-gate';

const MARKERS: [string, Trigger][] = [
  ['TASK_COMPLETE', 'task_complete'],
  ['CODE_CHANGES_DONE', 'code_changes_done'],
];

/** Also the matcher of the PostToolUse hook. A plugin or a user may add to the server's name. */
export const ZEN_TOOL = '^mcp__(.*[_-])?(zen|pal)([_-].*)?__codereview$';
const ZEN_PATTERN = new RegExp(ZEN_TOOL);

/** A review takes several calls, and only the last has its findings. */
export function endsZenReview(tool: string, input: Record<string, unknown>): boolean {
  return tool.endsWith('codereview') && ZEN_PATTERN.test(tool) && input.next_step_required !== true;
}

const FENCE = /^\s*(```|~~~)/;
const QUOTED = /^\s*>/;
const SENTENCE_END = /[.!]\s+|\s[-–—]\s|—/;
const LABEL = /^(final |task )?(status|result|done|finished)\W+/i;
const ANNOUNCES_A_QUOTE = /\b(print|say|write|output|emit|reply|respond|end with|marker)s?\b.*:$/i;
const ORNAMENT = /[*`[\]<>#\p{Extended_Pictographic}\p{Variation_Selector}]/gu;

/** Whether a sentence is the marker, perhaps with a label before it or a summary after a colon. */
function isMarker(sentence: string, marker: string): boolean {
  const words = sentence.replace(ORNAMENT, '').trim().replace(LABEL, '');
  return words.startsWith(marker) && /^([.!]*$|:\s)/.test(words.slice(marker.length));
}

/** The lines that are the agent's own words: not code, and not a quotation. */
function ownLines(text: string): string[] {
  let inCode = false;
  let previous = '';
  return text.split('\n').filter((line) => {
    if (line.trim() === '') return false;
    const announced = ANNOUNCES_A_QUOTE.test(previous.slice(-200));
    previous = line.trimEnd();
    if (FENCE.test(line)) inCode = !inCode;
    return !inCode && !announced && !QUOTED.test(line);
  });
}

/** The markers that a message states, as opposed to mentions. */
export function statedMarkers(text: string): Trigger[] {
  const present = MARKERS.filter(([marker]) => text.includes(marker));
  if (present.length === 0) return [];
  const sentences = ownLines(text).flatMap((line) => line.split(SENTENCE_END));
  return present
    .filter(([marker]) => sentences.some((one) => one.includes(marker) && isMarker(one, marker)))
    .map(([, trigger]) => trigger);
}
