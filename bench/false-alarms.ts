// Usage: npx tsx bench/false-alarms.ts [--all] REPOSITORY...
// Prints each blocking finding (with --all, every finding) for a reader to judge.
import { parseArgs } from 'node:util';
import { blocks } from '@/server/domain/findings/eligibility';
import { locationOf, originName, type FindingDraft } from '@/server/domain/findings/finding';
import { DEFAULT_CONFIG } from '@/server/domain/settings/config';
import { shortCommit } from '@/server/domain/words';
import { readChange } from '@/server/git/changes/read-change';
import { openSnapshot } from '@/server/git/files/snapshot';
import { git } from '@/server/git/run-git';
import { findByRules } from '@/server/reviewers/builtin/find-by-rules';

const COMMITS = 200;

async function findingsOf(
  repo: string,
  head: string,
  base: string | null,
): Promise<FindingDraft[]> {
  const context = { config: DEFAULT_CONFIG, signal: new AbortController().signal };
  const { files: changed } = await readChange(repo, { base, head });
  const input = {
    files: changed,
    changed,
    headCommit: head,
    head: openSnapshot(repo, head),
    base: openSnapshot(repo, base),
    attachments: [],
  };
  const test = await findByRules(context, input, 'test');
  const value = await findByRules(context, input, 'value');
  return [...test.findings, ...value.findings];
}

function show(commit: string, finding: FindingDraft): void {
  const { priority, origin, evidence } = finding;
  console.log(`${shortCommit(commit)} ${priority} ${originName(origin)} ${locationOf(finding)}`);
  console.log(`    ${evidence?.split('\n')[0]?.trim().slice(0, 160)}`);
}

async function measure(repo: string, showAll: boolean): Promise<void> {
  const log = await git(repo, ['rev-list', '--first-parent', '--parents', `-${COMMITS}`, 'HEAD']);
  const commits = log.split('\n').map((line) => line.split(' '));
  let blocked = 0;
  let advisory = 0;
  for (const [head = '', base = null] of commits) {
    const findings = await findingsOf(repo, head, base);
    const blocking = findings.filter((finding) => blocks(finding, DEFAULT_CONFIG));
    for (const finding of showAll ? findings : blocking) show(head, finding);
    if (blocking.length > 0) blocked += 1;
    advisory += findings.length - blocking.length;
  }
  console.log(
    `${repo} at ${shortCommit(log)}: ${blocked} of ${commits.length} commits blocked, ` +
      `${advisory} findings that do not block\n`,
  );
}

const { values, positionals } = parseArgs({
  options: { all: { type: 'boolean', default: false } },
  allowPositionals: true,
});
if (positionals.length === 0) {
  console.error('Give the path of at least one git repository.');
  process.exitCode = 2;
}
for (const repo of positionals) await measure(repo, values.all);
