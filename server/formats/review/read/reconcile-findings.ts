import { FixpointError } from '@/server/domain/errors';
import { demonstrationOf, type DocumentFinding } from '@/server/domain/reviews/review-document';
import type { Json } from '@/server/domain/reviews/review-metrics';
import { writeFinding } from '@/server/formats/review/write/write-finding';
import type { SourceFile } from '@/server/formats/source-file';
import { checkFinding, textIn, type RawFinding } from './raw-finding';
import type { ProseFinding } from './read-prose-finding';

export interface Reconciled {
  findings: DocumentFinding[];
  /** Findings of the prose that the JSON block does not have. */
  leftOut: ProseFinding[];
}

const JSON_WINS = 'The JSON block wins; make the change there too.';

/** The prose fills in what the JSON block omits. Where they disagree the JSON block wins. */
export function reconcileFindings(
  file: SourceFile,
  prose: ProseFinding[],
  json: RawFinding[] | null,
): Reconciled {
  const proseById = indexById(file, prose);
  if (!json) return { findings: prose.map((raw) => checkFinding(file, raw)), leftOut: [] };

  const jsonById = indexById(file, json);
  const usesFractions = json.some(({ fields }) =>
    textIn(fields.confidence?.value).startsWith('0.'),
  );
  const findings = json.map((raw) => {
    const twin = proseById.get(raw.id);
    const settled = settleConfidence(raw, twin, usesFractions);
    if (twin) return reconcile(file, twin, settled);
    if (prose.length > 0) file.warn(raw.line, `${raw.id} is only in the JSON block, which wins.`);
    return checkFinding(file, settled);
  });
  const leftOut = prose.filter(({ id }) => !jsonById.has(id));
  for (const { id, line } of leftOut) {
    file.warn(line, `${id} is only in the prose, so it is kept as a note. ${JSON_WINS}`);
  }
  return { findings, leftOut };
}

function indexById<T extends RawFinding>(file: SourceFile, findings: T[]): Map<string, T> {
  const byId = new Map<string, T>();
  for (const finding of findings) {
    const earlier = byId.get(finding.id);
    if (earlier) {
      const cause = `${finding.id} is already the id of the finding on line ${earlier.line}.`;
      throw file.error(finding.line, `${cause} Give each finding its own id.`);
    }
    byId.set(finding.id, finding);
  }
  return byId;
}

/** A confidence of 1 means what the prose says, or 100% among fractions. */
function settleConfidence(
  raw: RawFinding,
  twin: RawFinding | undefined,
  usesFractions: boolean,
): RawFinding {
  if (raw.fields.confidence?.value !== 1) return raw;
  const stated = textIn(twin?.fields.confidence?.value);
  const fallback = usesFractions ? '100%' : 1;
  const value = ['1%', '100%'].includes(stated) ? stated : fallback;
  return { ...raw, fields: { ...raw.fields, confidence: { value, line: raw.line } } };
}

function reconcile(file: SourceFile, prose: ProseFinding, json: RawFinding): DocumentFinding {
  const finding = checkFinding(file, { ...json, fields: { ...prose.fields, ...json.fields } });
  if (writeFinding(finding) === prose.markdown) return finding;

  const disputed = disputedFields(file, prose, json, finding);
  if (disputed.length > 0) {
    const fields = disputed.join(', ');
    file.warn(prose.line, `The prose and the JSON of ${json.id} differ in ${fields}. ${JSON_WINS}`);
  }
  return { ...finding, extra: { ...prose.extra, ...json.extra } };
}

function disputedFields(
  file: SourceFile,
  prose: ProseFinding,
  json: RawFinding,
  finding: DocumentFinding,
): string[] {
  const names = Object.keys(prose.fields) as (keyof RawFinding['fields'])[];
  const fields = names.filter((name) => {
    try {
      const swapped = { ...prose.fields, ...json.fields, [name]: prose.fields[name] };
      return differ(checkFinding(file, { ...json, fields: swapped })[name], finding[name]);
    } catch (error) {
      if (error instanceof FixpointError) return true;
      throw error;
    }
  });
  const isRetold = (key: string): boolean => key === 'demonstration' && !!demonstrationOf(json);
  const shared = Object.keys(prose.extra).filter(
    (key) => Object.hasOwn(json.extra, key) && !isRetold(key),
  );
  return [...fields, ...shared.filter((key) => differ(prose.extra[key], json.extra[key]))];
}

/** Escapes, code marks and line breaks are how prose is written, not what it says. */
function differ(a: Json | undefined, b: Json | undefined): boolean {
  const said = (text: string): string => text.replace(/[\\`]/g, '').replace(/\s+/g, ' ').trim();
  return said(textIn(a)) !== said(textIn(b));
}
