import picomatch from 'picomatch';
import type { WorkContext } from '@/server/agents/work-context';
import { CONFIG_ROOT_KEY, type Config } from '@/server/domain/settings/config';
import { count } from '@/server/domain/words';
import type { FixJob } from '@/server/fixers/fix-job';
import { listChanges } from '@/server/git/changes/list-changes';
import { readChange } from '@/server/git/changes/read-change';
import { openSnapshot } from '@/server/git/files/snapshot';
import { dismissedLinesChanged } from './dismissed-lines';
import type { PatchedFile, Examined } from './examine';
import { failed, notRun, passed, ruleOn, type Ruling } from './gate';
import { changedDependencies, newDependencies } from './new-dependencies';
import { raiseObjections, type Doubt } from './raise-objections';
import { unrelatedFiles } from './unrelated-files';

export const ALWAYS_PROTECTED = [
  // Continuous integration
  '.github/{workflows,actions}',
  '.{gitlab,circleci,buildkite,ci,woodpecker,teamcity,gitea,forgejo}',
  '.{gitlab-ci,travis,drone,woodpecker,cirrus,appveyor}.{yml,yaml}',
  '{azure-pipelines,bitbucket-pipelines,appveyor,cloudbuild,buildspec}*.{yml,yaml}',
  'Jenkinsfile*',
  // What git and agents obey
  '.{gitattributes,gitmodules,githooks,husky,pre-commit-config.yaml,mcp.json}',
  '.claude/{settings*.json,hooks}',
  'CODEOWNERS',
  // Fixpoint's own settings and rules
  '.fixpoint{,.yaml,.yml}',
];

/** As in .gitignore: a folder covers its contents, and a bare name matches at any depth. */
function expand(glob: string): string[] {
  const trimmed = glob.replace(/\/+$/, '');
  const rooted = trimmed.includes('/') ? trimmed.replace(/^\.?\//, '') : `**/${trimmed}`;
  return [rooted, `${rooted}/**`];
}

/** Other tools keep a config.yaml too. It is ours where it holds our key. */
function holdsOurSettings({ path, from, before, after }: PatchedFile): boolean {
  const hasKey = [before, after].some((text) => text?.includes(CONFIG_ROOT_KEY));
  return hasKey && [path, from].includes('config.yaml');
}

function protectedAmong(files: PatchedFile[], configured: string[]): string[] {
  const globs = [...ALWAYS_PROTECTED, ...configured].flatMap(expand).filter(Boolean);
  const matches = picomatch(globs, { dot: true, nocase: true });
  const paths = files.flatMap((file) =>
    holdsOurSettings(file) ? ['config.yaml'] : [file.from, file.path].filter((p) => matches(p)),
  );
  return [...new Set(paths)];
}

/** Any link is refused: a chain of harmless-looking ones can still lead out of the tree. */
function linkProblems({ path, content, kind, hunks }: PatchedFile): string[] {
  if (content === 'submodule') return [`${path} is a submodule, which a fix may not change.`];
  if (content !== 'symlink' || kind === 'deleted') return [];
  const target = hunks.flatMap((hunk) => hunk.lines).find((line) => line.startsWith('+'));
  const link = target ? `a symlink to ${target.slice(1)}` : 'a symlink';
  return [`${path} is ${link}. A fix may not add or change one: it could lead out of the tree.`];
}

function forbidden({ files }: Examined, config: Config): string[] {
  return [
    ...protectedAmong(files, config.protected_paths).map((path) => `${path} is a protected path.`),
    ...files.flatMap(linkProblems),
  ];
}

/** The limits hold over everything since the job's start, fixes accepted earlier included. */
export async function judgeSize(
  { repo, config }: WorkContext,
  range: { base: string; head: string },
): Promise<Ruling> {
  const { enabled, max_file_changes: mostFiles, max_line_changes: mostLines } = config.scope_check;
  if (!enabled) {
    return notRun('scope', 'scope_check is off. Only protected paths and symlinks were ruled out.');
  }
  const { files } = await readChange(repo, range);
  const lines = files.reduce((sum, file) => sum + file.additions + file.deletions, 0);
  const listing = files.map((file) => `${file.path} +${file.additions} -${file.deletions}`);
  const evidence = [{ label: 'Changed by all fixes together', text: listing.join('\n') }];
  const over = (amount: number, limit: number, unit: string): string[] =>
    amount > limit
      ? [`The fixes change ${count(amount, unit)} in all; max_${unit}_changes is ${limit}.`]
      : [];
  const problems = [...over(files.length, mostFiles, 'file'), ...over(lines, mostLines, 'line')];
  if (problems.length > 0) return failed('scope', problems, evidence);
  const summary = `${files.length} of ${mostFiles} files and ${lines} of ${mostLines} lines.`;
  return passed('scope', summary, evidence);
}

async function scopeCreep(context: WorkContext, job: FixJob, patch: Examined): Promise<Doubt[]> {
  if (!context.config.scope_check.enabled) return [];
  const changes = await Promise.all([
    listChanges(context.repo, job.reviewed),
    listChanges(context.repo, { base: job.start, head: patch.base }),
  ]);
  const reviewed = changes.flat().map(({ path }) => path);
  // A manifest with a new dependency has an objection of its own, and its lock file follows it.
  const manifests = patch.files.filter((file) => {
    const { added, changed } = changedDependencies(file);
    return added.length + changed.length > 0;
  });
  const unrelated = await unrelatedFiles(patch, [...reviewed, ...manifests.map((m) => m.path)]);
  return unrelated.map((file) => ({
    kind: 'unrelated_file',
    file,
    summary: `${file} is unrelated to the findings, the reviewed change and their tests.`,
  }));
}

export async function judgeScope(
  context: WorkContext,
  job: FixJob,
  patch: Examined,
): Promise<Ruling> {
  const size = await judgeSize(context, { base: job.start, head: patch.commit });
  const reviewed = openSnapshot(context.repo, job.reviewed.head);
  const problems = [
    ...forbidden(patch, context.config),
    ...(size.gate.status === 'failed' ? [size.gate.summary] : []),
    ...(await dismissedLinesChanged(patch, { dismissed: job.dismissed, reviewed })),
  ];
  const objections = await raiseObjections(patch, async (heard) => [
    ...newDependencies(heard),
    ...(await scopeCreep(context, job, heard)),
  ]);
  return ruleOn(size, problems, objections);
}
