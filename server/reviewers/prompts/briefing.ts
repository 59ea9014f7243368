import type { DispatchAgent } from '@/server/domain/runs/protocol';
import { bounded, count } from '@/server/domain/words';
import { maskSecrets } from '@/server/formats/secrets';
import { commitMessages } from '@/server/git/refs';
import type { OpenChange } from '@/server/reviewers/change/open-change';
import { joinSections, tagged } from './prompt-text';

const RULE_FILES = ['CLAUDE.md', 'AGENTS.md', 'REVIEW.md'];
const RULE_CHARACTERS = 40_000;
const INTENT_CHARACTERS = 20_000;
const LIST_CHARACTERS = 8000;

/** What every call about one change is told. */
export interface Briefing {
  /** The task and the repository's rules. Stored answers are void once this changes. */
  terms: string;
  /** The commit messages and changed paths. They grow with each push, and void nothing. */
  overview: string;
  /** The rule files of the folders that hold a path, outermost first. */
  folderRules(path: string): string[];
  warnings: string[];
}

function rulePathsAbove(path: string): string[] {
  const folders = path.split('/').slice(0, -1);
  return folders.flatMap((_name, depth) =>
    RULE_FILES.map((name) => [...folders.slice(0, depth + 1), name].join('/')),
  );
}

async function readRules(change: OpenChange, warnings: string[]): Promise<Map<string, string>> {
  const paths = new Set([
    ...RULE_FILES,
    ...change.files.flatMap(({ path }) => rulePathsAbove(path)),
  ]);
  const rules = new Map<string, string>();
  const reads = [...paths].map(async (path) => {
    if (!(await change.base.files()).has(path)) return;
    const raw = await change.base.read(path);
    if (raw === null) warnings.push(`The models were not given ${path}. Save it as UTF-8 text.`);
    const text = await maskSecrets(raw?.trim() ?? '');
    if (text) rules.set(path, tagged('repository_rules', bounded(text, RULE_CHARACTERS), { path }));
    if (text.length > RULE_CHARACTERS) warnings.push(cutWarning(path, RULE_CHARACTERS));
  });
  await Promise.all(reads);
  return rules;
}

function cutWarning(what: string, characters: number): string {
  return `The models were given only the first ${count(characters, 'character')} of ${what}.`;
}

function changedPaths({ changed, skipped }: OpenChange): string {
  const note = (path: string): string => (skipped.has(path) ? ' (not under review)' : '');
  return changed.map(({ kind, path }) => `${kind} ${path}${note(path)}`).join('\n');
}

export async function writeBriefing(
  repo: string,
  change: OpenChange,
  intent: string | null,
): Promise<Briefing> {
  const warnings: string[] = [];
  const [rules, messages] = await Promise.all([
    readRules(change, warnings),
    commitMessages(repo, change.range),
  ]);
  const task = await maskSecrets(intent ?? '');
  if (task.length > INTENT_CHARACTERS) warnings.push(cutWarning('the task', INTENT_CHARACTERS));
  const history = await maskSecrets(messages.join('\n---\n'));
  return {
    terms: joinSections([
      ...RULE_FILES.map((path) => rules.get(path) ?? ''),
      tagged('task', bounded(task, INTENT_CHARACTERS)),
    ]),
    overview: joinSections([
      tagged('commit_messages', bounded(history, LIST_CHARACTERS)),
      tagged('changed_files', bounded(changedPaths(change), LIST_CHARACTERS)),
    ]),
    folderRules: (path) => rulePathsAbove(path).flatMap((rulePath) => rules.get(rulePath) ?? []),
    warnings,
  };
}

/** The part of a reviewer's prompt that its DISPATCH_AGENT message decides. */
export function settingsSection({ context }: DispatchAgent): string {
  const { focus_areas, severity_threshold } = context.review_config;
  const lines = [
    focus_areas.length > 0 ? `Look hardest at: ${focus_areas.join(', ')}.` : '',
    `Findings below ${severity_threshold} severity are folded away, so do not hunt for them.`,
  ];
  return tagged('settings', lines.filter(Boolean).join('\n'));
}
