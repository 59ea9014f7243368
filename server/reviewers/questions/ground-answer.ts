import { posix } from 'node:path';
import * as z from 'zod';
import { groupsOf } from '@/server/domain/collections';
import { locationOf, type FindingDraft, type Place } from '@/server/domain/findings/finding';
import type { Answer, Citation } from '@/server/domain/findings/questions';
import { bounded } from '@/server/domain/words';
import { maskSecrets } from '@/server/formats/secrets';
import type { Snapshot } from '@/server/git/files/snapshot';
import { groundFinding } from '@/server/reviewers/findings/ground-finding';

const ANSWER_CHARACTERS = 20_000;
const MOST_PLACES = 20;
const NAMED_PLACE = /`([^`\s:]+\.\w+):(\d+)(?:[-–]\d+)?`/g;

export const askedAnswer = z.object({
  citations: z
    .array(
      z.object({
        file: z.string().describe('The path from the root of the repository.'),
        start_line: z.number().describe('Counted from 1.'),
        evidence: z.string().describe('The code from that line on, copied exactly.'),
      }),
    )
    .describe('The code that the answer rests on.'),
  answer: z.string().describe('In markdown.'),
});

/** A citation of the wrong form is one that is not found. It does not cost the answer. */
export const givenAnswer = z.object({
  citations: z
    .array(
      z
        .object({
          file: z.string(),
          start_line: z.coerce.number().int().catch(0),
          evidence: z.string().catch(''),
        })
        .catch({ file: '', start_line: 0, evidence: '' }),
    )
    .catch([]),
  answer: z.string().trim().min(1),
});

/** Such as `src/a.ts:12`. By its ending, `example.com:443` is no file of the repository. */
async function placesNamedIn(text: string, head: Snapshot): Promise<Place[]> {
  const endings = new Set([...(await head.files()).keys()].map((path) => posix.extname(path)));
  return [...text.matchAll(NAMED_PLACE)].flatMap(([, file = '', line]): Place[] =>
    endings.has(posix.extname(file)) || file.includes('/')
      ? [{ file, lines: [Number(line), Number(line)], evidence: null }]
      : [],
  );
}

/** Holds what an answer quotes, and each place that it names, to the rules for a finding's code. */
export async function groundAnswer(
  given: z.infer<typeof givenAnswer>,
  finding: FindingDraft,
  head: Snapshot,
): Promise<Answer> {
  const text = bounded(await maskSecrets(given.answer), ANSWER_CHARACTERS);
  const citations: Citation[] = [];
  const ungrounded = new Set<string>();

  async function ground(place: Place): Promise<Place | null> {
    const origin = { kind: 'external', source: 'answer' } as const;
    const found = await groundFinding({ ...finding, ...place, origin, traces: [] }, head);
    if (found.filter) ungrounded.add(await maskSecrets(found.filter.reason));
    return found.filter ? null : found;
  }

  for (const { file, start_line: first, evidence } of given.citations.slice(0, MOST_PLACES)) {
    const found = await ground({ file: file || null, lines: [first, first], evidence });
    if (found?.file && found.lines && found.evidence)
      citations.push({ file: found.file, lines: found.lines, code: found.evidence });
  }
  for (const place of (await placesNamedIn(text, head)).slice(0, MOST_PLACES)) await ground(place);
  return {
    text,
    citations: groupsOf(citations, (citation) => locationOf(citation) ?? '').map(
      ([first]) => first,
    ),
    ungrounded: [...ungrounded],
  };
}
