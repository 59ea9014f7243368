import type { ReactElement } from 'react';
import { CodeSpans } from '@/components/ui/code-spans';
import type { Case } from '@/server/domain/evaluation/evaluation';
import { markCases, type Mark } from '@/server/domain/evaluation/score';
import { describeMark } from '@/server/domain/evaluation/wording';
import { locationOf } from '@/server/domain/findings/finding';
import { count, shortCommit } from '@/server/domain/words';
import type { ScoredProps } from './score-table';

const MOST_FINDINGS = 3;

function Commit({ commit, subject }: Pick<Case, 'commit' | 'subject'>): ReactElement {
  return (
    <>
      <code className="font-mono text-xs">{shortCommit(commit)}</code>{' '}
      <CodeSpans>{subject}</CodeSpans>
    </>
  );
}

function Verdict({ mark }: { mark: Mark }): ReactElement {
  const findings = mark.pointer ? [] : mark.blocking;
  const rest = findings.length - MOST_FINDINGS;
  return (
    <div>
      <span className="text-muted">{mark.review.model}:</span> {describeMark(mark)}
      <ul className="pl-4 text-xs text-muted">
        {findings.slice(0, MOST_FINDINGS).map((finding, index) => (
          <li key={index}>
            <CodeSpans>{finding.title}</CodeSpans> ({locationOf(finding)})
          </li>
        ))}
        {rest > 0 && <li>and {count(rest, 'more', 'more')}</li>}
      </ul>
    </div>
  );
}

export function CaseList({ evaluation, thresholds }: ScoredProps): ReactElement {
  const marks = evaluation.models.flatMap((model) => markCases(evaluation, model, thresholds));
  return (
    <ul aria-label="Evaluated commits" className="mb-2 divide-y rounded-lg border wrap-anywhere">
      {evaluation.cases.map((one) => (
        <li key={one.commit} className="px-4 py-2">
          <p className="font-medium">
            <Commit {...one} />
          </p>
          {one.bugs.map(({ fix }) => (
            <p key={fix.commit} className="text-muted">
              Fixed by <Commit {...fix} />
            </p>
          ))}
          {marks
            .filter((mark) => mark.case === one)
            .map((mark) => (
              <Verdict key={mark.review.model} mark={mark} />
            ))}
        </li>
      ))}
    </ul>
  );
}
