import pLimit from 'p-limit';
import type { WorkContext } from '@/server/agents/work-context';
import { openSource } from '@/server/code/code-file';
import { findQuote, squash } from '@/server/code/find-quote';
import { maskedLines } from '@/server/code/masked-lines';
import { loadRules } from '@/server/code/rules/load-rules';
import type { Rule } from '@/server/code/rules/rule';
import { groupBy, pick } from '@/server/domain/collections';
import {
  isJudgement,
  type Place,
  type FindingDraft,
  type KnownFinding,
  type TrackedFinding,
} from '@/server/domain/findings/finding';
import { readVersions, untouchedSince } from '@/server/git/files/read-versions';
import { applyRules } from '@/server/reviewers/builtin/find-by-rules';
import type { OpenChange } from '@/server/reviewers/change/open-change';
import { likeness, overlap } from './likeness';
import { kindOf } from './match-history';
import { SitesSince, type Located, type Site } from './sites-since';

const COMMITS_AT_ONCE = 4;
const LIKENESS_OF_AN_EDIT = 0.5;

/** Where an earlier finding's code stands in the reviewed commit. */
export interface Trace extends Place {
  /** The code there is no longer what the finding quoted. */
  isEdited: boolean;
}

interface Review {
  context: WorkContext;
  change: OpenChange;
  /** What this review reported. Those places are taken. */
  findings: TrackedFinding[];
}

/** The places in one file that could be a finding. */
type Search = (known: Located, site: Site) => Promise<Place[]>;

/** A rule can simply be asked again, even one that is switched off or whose reviewer is. */
function searchByRule({ context: { signal }, change }: Review): Search {
  const results = new Map<string, Promise<FindingDraft[]>>();
  let rules: Promise<Rule[]> | undefined;

  async function inWholeFile(path: string, type: 'test' | 'value'): Promise<FindingDraft[]> {
    const source = await openSource(change.head, path);
    if (!source) return [];
    const whole = {
      source,
      added: new Set(source.lines.map((_, index) => index + 1)),
      cuts: new Set<number>(),
    };
    return applyRules(await (rules ??= loadRules(change.base)), [whole], { type, signal });
  }

  return async (known, { path }) => {
    const type = known.reviewType === 'test' ? 'test' : 'value';
    const found = results.get(`${type} ${path}`) ?? inWholeFile(path, type);
    results.set(`${type} ${path}`, found);
    return (await found).filter((finding) => kindOf(finding) === kindOf(known));
  };
}

/** Whether this code was in the file before the change in which the finding was raised. */
async function wasThereBefore(
  repo: string,
  { base, file }: Located,
  code: string,
): Promise<boolean> {
  if (base === null) return false;
  const original = (await readVersions(repo, [{ commit: base, path: file }]))({
    commit: base,
    path: file,
  });
  return squash(original ?? '').includes(squash(code));
}

/** Finds the quoted code, and what replaced it if that is much the same. */
function searchByQuote({ context: { repo }, change }: Review): Search {
  return async (known, { path: file, followed }) => {
    // Too short a quotation, such as a brace, cannot be searched for.
    if (followed?.isIntact) return [{ file, lines: followed.lines, evidence: known.evidence }];
    const code = (await maskedLines(change.head, file)) ?? [];
    const quoted = findQuote(known.evidence, code).map((lines) => ({
      file,
      lines,
      evidence: known.evidence,
    }));
    // Nothing can look again for what another tool reported, so any edit ends it.
    if (!followed || known.origin.kind === 'external') return quoted;
    const { lines } = followed;
    const evidence = code.slice(lines[0] - 1, lines[1]).join('\n');
    const isAnEdit =
      likeness(evidence, known.evidence) >= LIKENESS_OF_AN_EDIT &&
      !(await wasThereBefore(repo, known, evidence));
    return isAnEdit ? [...quoted, { file, lines, evidence }] : quoted;
  };
}

interface Option {
  known: KnownFinding;
  trace: Trace;
  /** The same code counts for more than the same place. */
  fit: number;
}

function asItWas(known: KnownFinding): Trace {
  return { ...pick(known, ['file', 'lines', 'evidence']), isEdited: false };
}

async function optionsIn(
  site: Site,
  known: Located,
  search: Search,
): Promise<Omit<Option, 'known'>[]> {
  return (await search(known, site))
    .filter(({ lines }) => site.ranges.some((range) => overlap(range, lines)))
    .map(({ file, lines, evidence }) => {
      const isEdited = squash(evidence ?? '') !== squash(known.evidence);
      const isInPlace = overlap(lines, site.followed?.lines ?? null);
      return {
        trace: { file, lines, evidence, isEdited },
        fit: 2 * Number(!isEdited) + Number(isInPlace),
      };
    })
    .filter(({ fit }) => fit > 0);
}

async function findOptions(earlier: KnownFinding[], review: Review): Promise<Option[]> {
  const { context, change } = review;
  const files = await change.head.files();
  const [byRule, byQuote] = [searchByRule(review), searchByQuote(review)];
  const options: Option[] = [];

  async function follow(known: KnownFinding, sites: SitesSince): Promise<void> {
    const { file, lines, evidence, origin } = known;
    if (file && lines && evidence) {
      const located = { ...known, file, lines, evidence };
      for (const site of await sites.of(located)) {
        const found = await optionsIn(site, located, origin.kind === 'rule' ? byRule : byQuote);
        options.push(...found.map((option) => ({ ...option, known })));
      }
    } else if (file && files.has(sites.pathNow(file)) && origin.kind !== 'external') {
      options.push({
        known,
        trace: { ...asItWas(known), file: sites.pathNow(file), isEdited: true },
        fit: 1,
      });
    }
  }

  const limit = pLimit(COMMITS_AT_ONCE);
  const ofCommits = [...groupBy(earlier, ({ commit }) => commit)].map(([commit, same]) =>
    limit(async () => {
      const sites = await SitesSince.open(context.repo, commit, change);
      for (const known of same) await follow(known, sites);
    }),
  );
  await Promise.all(ofCommits);
  return options.sort(
    (a, b) => b.fit - a.fit || a.known.identity.localeCompare(b.known.identity, 'en'),
  );
}

function spotOf(finding: FindingDraft, { file, lines }: Place): string {
  return JSON.stringify([isJudgement(finding) ? finding.title : kindOf(finding), file, lines?.[0]]);
}

/**
 * Follows findings through every edit, move and rename since they were last placed, whether or not
 * the review covers those. One whose code is gone has no entry.
 */
export async function traceCode(
  earlier: KnownFinding[],
  review: Review,
): Promise<Map<KnownFinding, Trace>> {
  const isUntouched = await untouchedSince(review.context.repo, review.change.head, earlier);
  const staysPut = (known: KnownFinding): boolean =>
    known.file === null || known.traces.length > 0 || isUntouched(known);
  const traces = new Map(earlier.filter(staysPut).map((known) => [known, asItWas(known)]));

  const reported = review.findings.filter(
    ({ filter }) => filter === null || filter.kind === 'duplicate',
  );
  const taken = new Set(reported.map((finding) => spotOf(finding, finding)));
  for (const { known, trace } of await findOptions(
    earlier.filter((known) => !staysPut(known)),
    review,
  )) {
    const spot = spotOf(known, trace);
    if (traces.has(known) || (taken.has(spot) && !known.isOverruled)) continue;
    traces.set(known, trace);
    taken.add(spot);
  }
  return traces;
}
