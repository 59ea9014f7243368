import { compareReviews, type DocumentFinding } from '@/server/domain/reviews/review-document';
import type { Config } from '@/server/domain/settings/config';
import { maskSecrets } from '@/server/formats/secrets';
import { openSnapshot, type Snapshot } from '@/server/git/files/snapshot';
import type { App } from '@/server/services/app';
import { resolveConfig, type ResolvedConfig } from '@/server/services/settings/resolve-config';
import type { Repository } from '@/server/store/repositories';
import type { ImportLog } from './import-log';
import {
  absentCommit,
  commitLocator,
  missingCommitNotice,
  type CommitPlace,
  type Named,
} from './locate-commit';
import type { ReviewFile } from './read-uploads';

/** Reviews of one branch and commit, each of another type, with all that git was asked of them. */
export interface CommitPlan {
  repository: Repository;
  branch: string;
  topicKey: string;
  place: CommitPlace;
  settings: Config;
  warnings: string[];
  /** Oldest first. */
  files: CommitFiles;
  /** The code that each finding points at. */
  evidence: Map<DocumentFinding, string>;
}

type CommitFiles = [ReviewFile, ...ReviewFile[]];

const MOST_EVIDENCE_LINES = 60;

/** Oldest first, grouped by branch, commit and run. A second review of one type begins a new group. */
export function groupByCommit(files: ReviewFile[]): CommitFiles[] {
  const groups: CommitFiles[] = [];
  const latest = new Map<string, CommitFiles>();
  for (const file of files.toSorted((a, b) => compareReviews(a.document, b.document))) {
    const { branch, commit, review_type } = file.document;
    const key = JSON.stringify([branch, commit, file.record.run?.started]);
    const group = latest.get(key);
    if (group?.every(({ document }) => document.review_type !== review_type)) {
      group.push(file);
    } else {
      const begun: CommitFiles = [file];
      groups.push(begun);
      latest.set(key, begun);
    }
  }
  return groups;
}

/** The lines of every file that a finding names. Asked for together, they cost one git process. */
async function readCode(snapshot: Snapshot, files: ReviewFile[]): Promise<Map<string, string[]>> {
  const findings = files.flatMap(({ document }) => document.findings);
  const paths = new Set(findings.flatMap(({ file }) => file ?? []));
  const code = new Map<string, string[]>();
  const reads = [...paths].map(async (path) => {
    const text = await snapshot.read(path);
    if (text !== null) code.set(path, (await maskSecrets(text)).split(/\r?\n/));
  });
  await Promise.all(reads);
  return code;
}

async function readEvidence(
  snapshot: Snapshot,
  files: ReviewFile[],
  log: ImportLog,
): Promise<CommitPlan['evidence']> {
  const evidence: CommitPlan['evidence'] = new Map();
  const masked = await readCode(snapshot, files);
  for (const { name, document, record } of files) {
    for (const finding of document.findings) {
      const { id, file, lines } = finding;
      if (file === null || record.findings?.[id]?.identity) continue;
      const code = masked.get(file);
      if (!code || (lines && lines[0] > code.length)) {
        log.warn(name, `${id} points at code that ${document.commit} does not have, in ${file}.`);
      } else if (lines) {
        const quoted = code.slice(lines[0] - 1, lines[1]).slice(0, MOST_EVIDENCE_LINES);
        evidence.set(finding, quoted.join('\n'));
      }
    }
  }
  return evidence;
}

/** The record gives the commit in full, and the base, unless the frontmatter now names another. */
function namedIn({ document: { branch, commit }, record: { run } }: ReviewFile): Named {
  return run?.commit.startsWith(commit)
    ? { branch, commit: run.commit, base: run.base }
    : { branch, commit };
}

/** Plans the commits of one import. What they have in common is looked up once. */
export function commitPlanner(
  app: App,
  repository: Repository,
  { files: all, log }: { files: ReviewFile[]; log: ImportLog },
): (files: CommitFiles) => Promise<CommitPlan> {
  const locate = commitLocator(repository.path, all.map(namedIn));
  const configs = new Map<string | null, ResolvedConfig>();
  return async (files) => {
    const named = namedIn(files[0]);
    const { branch } = named;
    const found = await locate(named);
    const place = found ?? absentCommit(named.commit);
    const base = place.baseCommit;
    const resolved = configs.get(base) ?? (await resolveConfig(app, { repository, base }));
    configs.set(base, resolved);

    const { config, warnings } = resolved;
    const topicKey = files[0].record.run?.topic ?? branch;
    const plan = { repository, branch, topicKey, place, settings: config, files };
    if (found) {
      const evidence = await readEvidence(openSnapshot(repository.path, found.commit), files, log);
      return { ...plan, warnings, evidence };
    }
    const notice = missingCommitNotice(place);
    for (const { name } of files) log.warn(name, notice);
    return { ...plan, warnings: [...warnings, notice], evidence: new Map() };
  };
}
