import type { Model } from '@/server/agents/model';
import { groupBy } from '@/server/domain/collections';
import type { ChangedFile } from '@/server/domain/reviews/change';
import { count } from '@/server/domain/words';
import { isAboutTheWork, TooLargeError } from '@/server/models/model-errors';
import { CALL_CHARACTERS, diffParts, type DiffPart } from '@/server/reviewers/change/diff-parts';
import type { Candidate } from '@/server/reviewers/findings/candidate';
import { writeDiffBrief, type DiffBrief } from '@/server/reviewers/prompts/diff-brief';
import type { Session } from '@/server/reviewers/review-session';
import { recordFailure, type ReviewerWork } from '@/server/reviewers/reviewer-work';
import { acceptReports } from './accept-reports';
import { keepsFindings } from './lost-findings';
import { ownFiles } from './own-files';
import type { Seen } from './panel';
import {
  answeredFindings,
  askedFindings,
  joinReports,
  reportSchema,
  maskReport,
  type Report,
} from './reported-findings';
import { reuseKey } from './reuse';

const FEWEST_FILES = 4;
const MOST_FILES = 16;
/** A shorter diff is not what makes its prompt too long. */
const FEWEST_LINES_TO_HALVE = 60;

/** Small batches keep a model attentive, and keep small what one later edit makes stale. */
function filesPerBatch(total: number): number {
  return Math.min(Math.max(Math.ceil(total / MOST_FILES), FEWEST_FILES), MOST_FILES);
}

/** Each file with those related to it that no earlier file has claimed. */
function families(parts: DiffPart[], related: Map<string, ChangedFile[]>): DiffPart[][] {
  const unclaimed = groupBy(parts, (part) => part.file.path);
  const found: DiffPart[][] = [];
  for (const path of unclaimed.keys()) {
    const members = [path, ...(related.get(path) ?? []).map((file) => file.path)];
    found.push(members.flatMap((member) => unclaimed.get(member) ?? []));
    for (const member of members) unclaimed.delete(member);
  }
  return found;
}

/** Puts every part in exactly one batch. A family is split only when it fits no batch. */
function batchParts(parts: DiffPart[], related: Map<string, ChangedFile[]>): DiffPart[][] {
  const limit = filesPerBatch(parts.length);
  const fits = (batch: DiffPart[]): boolean =>
    batch.length <= limit &&
    batch.reduce((sum, part) => sum + part.characters, 0) <= CALL_CHARACTERS;
  const groups = families(parts, related).flatMap((family) =>
    fits(family) ? [family] : family.map((part) => [part]),
  );
  const batches: DiffPart[][] = [];
  for (const group of groups) {
    const last = batches.at(-1);
    if (last && fits([...last, ...group])) last.push(...group);
    else batches.push(group);
  }
  return batches;
}

/** About 250,000 tokens. A diff of one file that is longer is data, and would cost dollars. */
const LARGEST_DIFF_CHARACTERS = 1_000_000;

/** One model's pass over the change for one reviewer. */
interface Pass {
  session: Session;
  work: ReviewerWork;
  model: Model;
  brief: DiffBrief;
  keyOf: (part: DiffPart) => string;
  /** By key. */
  reports: Map<string, Report>;
}

function pathsOf(parts: DiffPart[]): string[] {
  return parts.map((part) => part.file.path);
}

/** A batch's findings by the key of their file. The first takes those that belong to none. */
function shareOut(report: Report, batch: DiffPart[], { keyOf }: Pass): Map<string, Report> {
  const paths = pathsOf(batch);
  const ownerOf = (file: string | null): number => Math.max(paths.indexOf(file ?? ''), 0);
  return new Map(
    batch.map((part, index) => {
      const findings = report.findings.filter(({ file }) => ownerOf(file) === index);
      return [keyOf(part), index === 0 ? { ...report, findings } : { findings, malformed: 0 }];
    }),
  );
}

async function storeReport(
  pass: Pass,
  batch: DiffPart[],
  report: Report,
  seen: Seen,
): Promise<void> {
  const paths = pathsOf(batch);
  const entries = shareOut(await maskReport(report), batch, pass);

  // A finding outside the batch may be due to any file in it, and goes stale with any of them.
  const outside = report.findings.flatMap(({ file }) =>
    file && !paths.includes(file) ? file : [],
  );
  const alsoRead = outside.length > 0 ? [...paths, ...outside] : [];
  seen.lookups.push(...alsoRead.map((path) => ({ kind: 'read' as const, path })));
  for (const [key, share] of entries) pass.reports.set(key, share);
  await pass.session.reuse.remember(entries, seen);
}

function askAbout(pass: Pass, batch: DiffPart[]): Promise<void> {
  const { session, work, model, brief } = pass;
  const question = {
    system: brief.system,
    context: brief.context,
    prompt: () => brief.prompt(batch),
    doing: `reviewing ${pathsOf(batch).join(', ')}`,
    asked: askedFindings(work.type),
    answer: answeredFindings,
    reconcile: keepsFindings,
  };
  return session.panel.ask({ model, question, ledger: work.ledger }, (report, seen) =>
    storeReport(pass, batch, report, seen),
  );
}

function halvesOf(part: DiffPart): DiffPart[] {
  const middle = Math.ceil(part.lines.length / 2);
  return [part.lines.slice(0, middle), part.lines.slice(middle)].map((lines, half) => {
    return { ...part, lines, index: part.index * 2 + half, of: part.of * 2 };
  });
}

/** One half after the other, so that a model with room for none is not asked about them all. */
async function askInHalves(pass: Pass, part: DiffPart): Promise<void> {
  const { session, work } = pass;
  const whole = pass.keyOf(part);
  for (const half of halvesOf(part)) {
    const key = reuseKey(whole, half.index);
    const reports = await session.reuse.recall([key], reportSchema, work.ledger);
    try {
      if (reports.size === 0) await askUntilItFits({ ...pass, keyOf: () => key, reports }, half);
    } finally {
      const soFar = [pass.reports.get(whole) ?? [], ...reports.values()].flat();
      pass.reports.set(whole, joinReports(soFar));
    }
  }
}

async function askUntilItFits(pass: Pass, part: DiffPart): Promise<void> {
  try {
    await askAbout(pass, [part]);
  } catch (error) {
    if (!(error instanceof TooLargeError) || part.lines.length < FEWEST_LINES_TO_HALVE) throw error;
    await askInHalves(pass, part);
  }
}

async function reviewBatch(pass: Pass, batch: DiffPart[]): Promise<void> {
  const only = batch.length === 1 ? batch[0] : undefined;
  try {
    await (only ? askUntilItFits(pass, only) : askAbout(pass, batch));
  } catch (error) {
    if (isAboutTheWork(error) && !only) {
      await Promise.all(batch.map((part) => reviewBatch(pass, [part])));
    } else {
      recordFailure(pass.session.context, pass.work, error, pathsOf(batch));
    }
  }
}

async function reviewWith(
  model: Model,
  parts: DiffPart[],
  { session, work, brief }: Pick<Pass, 'session' | 'work' | 'brief'>,
): Promise<Candidate[]> {
  const keyOf = (part: DiffPart): string => reuseKey(model.id, ...brief.inputs(part));
  const keys = parts.map(keyOf);
  const reports = await session.reuse.recall(keys, reportSchema, work.ledger);
  const stale = parts.filter((part) => !reports.has(keyOf(part)));
  for (const path of pathsOf(stale)) work.fresh.add(path);
  if (reports.size > 0) {
    const reused = count(reports.size, 'earlier result');
    session.context.progress.say(work.ledger.agent, `${model.id}: reusing ${reused}`);
  }
  const pass = { session, work, model, brief, keyOf, reports };
  const batches = batchParts(stale, await session.related());
  await Promise.all(batches.map((batch) => reviewBatch(pass, batch)));
  const inOrder = keys.flatMap((key) => reports.get(key) ?? []);
  return acceptReports(work, session.change.head, { model: model.id, reports: inOrder });
}

function partsToReview(files: ChangedFile[], work: ReviewerWork): DiffPart[] {
  return files.flatMap((file) => {
    const parts = diffParts(file);
    const characters = parts.reduce((sum, part) => sum + part.characters, 0);
    if (characters <= LARGEST_DIFF_CHARACTERS) return parts;
    const size = count(characters, 'character');
    work.missed.set(file.path, `Too large for a model (${size} of diff); only analysers read it`);
    work.warnings.push(`No model reviewed ${file.path}: its diff has ${size}.`);
    return [];
  });
}

/** Has every model review each of the reviewer's files for which it has no stored result that still holds. */
export async function reviewDiffs(session: Session, work: ReviewerWork): Promise<Candidate[]> {
  const parts = partsToReview(await ownFiles(session, work.type), work);
  const brief = await writeDiffBrief(session, work);
  const passes = session.panel.models.map((model) =>
    reviewWith(model, parts, { session, work, brief }),
  );
  return (await Promise.all(passes)).flat();
}
