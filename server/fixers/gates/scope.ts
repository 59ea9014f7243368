import type { WorkContext } from '@/server/agents/work-context';
import type { Config } from '@/server/domain/config';
import { count } from '@/server/domain/words';
import type { FixJob } from '@/server/fixers/fix-job';
import { listChanges } from '@/server/git/list-changes';
import { readChange } from '@/server/git/read-change';
import type { Examined, PatchedFile } from './examine';
import { failed, notRun, passed, type Ruling } from './gate';
import { protectedAmong } from './protected-paths';
import { unrelatedFiles } from './related-files';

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

async function scopeCreep(context: WorkContext, job: FixJob, patch: Examined): Promise<string[]> {
  if (!context.config.scope_check.enabled) return [];
  const changes = await Promise.all([
    listChanges(context.repo, job.reviewed),
    listChanges(context.repo, { base: job.start, head: patch.base }),
  ]);
  const reviewed = changes.flat().map(({ path }) => path);
  return (await unrelatedFiles(patch, reviewed)).map(
    (path) => `${path} is unrelated to the findings, the reviewed change and their tests.`,
  );
}

export async function judgeScope(
  context: WorkContext,
  job: FixJob,
  patch: Examined,
): Promise<Ruling> {
  const size = await judgeSize(context, { base: job.start, head: patch.commit });
  const problems = [
    ...forbidden(patch, context.config),
    ...(size.gate.status === 'failed' ? [size.gate.summary] : []),
    ...(await scopeCreep(context, job, patch)),
  ];
  return problems.length > 0 ? failed('scope', problems, size.gate.evidence) : size;
}
