import { count, listed } from '@/server/domain/words';

/** What the database has of a repository. */
export interface Holdings {
  runs: number;
  reviews: number;
  tasks: number;
  decisions: number;
  questions: number;
  evaluations: number;
  pullRequests: number;
  deliveries: number;
  unappliedFixes: number;
  runsAtWork: number;
  isConnected: boolean;
}

/** What a removal would do, in sentences for a person who is asked to agree. */
export interface Removal {
  /** Work that is lost or stopped, which the person may not have in mind. */
  warnings: string[];
  goes: string[];
  stays: string;
}

export type Files =
  | { kind: 'users'; path: string }
  | { kind: 'example' }
  | { kind: 'clone'; url: string; unpushedCommits: number };

function some(amount: number, singular: string, plural?: string): string[] {
  return amount > 0 ? [count(amount, singular, plural)] : [];
}

function warningsOf(held: Holdings, files: Files): string[] {
  const unpushed = files.kind === 'clone' ? files.unpushedCommits : 0;
  return [
    ...some(held.runsAtWork, 'run').map((runs) => `${runs} at work will be stopped.`),
    ...some(held.unappliedFixes, 'accepted fix has', 'accepted fixes have').map(
      (fixes) => `${fixes} not been applied.`,
    ),
    ...some(unpushed, 'commit').map(
      (commits) => `${commits} that only the clone has will be lost.`,
    ),
    ...some(held.deliveries, 'message').map((unsent) => `${unsent} will never be sent.`),
  ];
}

function whatStays(files: Files): string {
  if (files.kind === 'clone') return `Nothing changes at ${files.url}.`;
  if (files.kind === 'example') return 'You can make a new example at any time.';
  return `Your files and branches in ${files.path} stay as they are.`;
}

export function describeRemoval(held: Holdings, files: Files): Removal {
  const records = [
    ...some(held.runs, 'run'),
    ...some(held.reviews, 'review with its findings', 'reviews with their findings'),
    ...some(held.tasks, 'task'),
    ...some(held.decisions, 'decision'),
    ...some(held.questions, 'question'),
    ...some(held.evaluations, 'evaluation'),
    ...some(held.pullRequests, 'record of a pull request', 'records of pull requests'),
  ];
  return {
    warnings: warningsOf(held, files),
    goes: [
      ...(records.length > 0 ? [listed(records)] : []),
      'Its settings, trust and caches',
      ...(held.isConnected ? ['Its connection to the forge'] : []),
      ...(files.kind === 'clone' ? ["Fixpoint's own clone"] : []),
      ...(files.kind === 'example' ? ["The example's folder, with any changes made there"] : []),
    ],
    stays: whatStays(files),
  };
}
