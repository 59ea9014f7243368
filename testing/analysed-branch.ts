import { locationOf, originName, type FindingDraft } from '@/server/domain/findings/finding';
import type { Attachment } from '@/server/domain/reviews/attachment';
import type { Config } from '@/server/domain/settings/config';
import { readChange } from '@/server/git/changes/read-change';
import { openSnapshot } from '@/server/git/files/snapshot';
import { analyseTests } from '@/server/reviewers/builtin/analyse-tests';
import { analyseValue } from '@/server/reviewers/builtin/analyse-value';
import { recheckComputed } from '@/server/reviewers/recheck/recheck-computed';
import { TestRepository, type Files } from './repository';
import { workContext } from './work-context';

interface Options {
  /** The files of the base commit. */
  base?: Files;
  config?: Partial<Config>;
  attachments?: Attachment[];
}

/** Commits `files` on a branch of a new repository and runs the built-in analysers on it. */
export async function analysedBranch(files: Files, options: Options = {}) {
  const repo = new TestRepository(options.base ?? {});
  const range = repo.branch('feature', files);
  const context = workContext(repo.path, { config: options.config });
  const { files: changed } = await readChange(repo.path, range);
  const input = {
    files: changed,
    changed,
    headCommit: range.head,
    head: openSnapshot(repo.path, range.head),
    base: openSnapshot(repo.path, range.base),
    attachments: options.attachments ?? [],
  };
  const test = await analyseTests(context, input);
  const value = await analyseValue(context, input);
  const findings = [...test.findings, ...value.findings];

  /** Commits a fix on the reviewed commit, and returns the verdicts on it. */
  function recheck(fix: Files, fixed = findings) {
    repo.git('checkout', '--quiet', '--detach', range.head);
    const tasks = fixed.map((finding, index) => ({ id: `TASK-${101 + index}`, finding }));
    const after = repo.commit(fix);
    return recheckComputed(context, { base: input.base, before: range.head, after, tasks });
  }

  return { context, base: input.base, test, value, findings, found: findings.map(brief), recheck };
}

function brief(finding: FindingDraft) {
  return `${finding.priority} ${originName(finding.origin)} ${locationOf(finding)}`;
}
