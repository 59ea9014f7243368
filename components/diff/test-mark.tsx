import clsx from 'clsx';
import type { ReactElement } from 'react';
import type { ReviewDetails } from '@/server/domain/reviews/review-metrics';

/** What the tests do with a changed line. Each has a shape of its own, and not only a colour. */
export const TEST_MARKS = {
  pinned: {
    title: 'A test fails if this line is broken',
    legend: 'pinned by a test',
    spoken: 'pinned by a test',
    look: 'w-1.5 bg-success',
  },
  run: {
    title: 'Tests run this line, but none was seen to depend on it',
    legend: 'merely run',
    spoken: 'merely run',
    look: 'w-1.5 border-r-2 border-dotted border-muted',
  },
  uncovered: {
    title: 'No test runs this line',
    legend: 'that no test runs',
    spoken: 'not covered',
    look: 'w-1.5 bg-[repeating-linear-gradient(135deg,var(--color-warning)_0_1.5px,transparent_1.5px_3.54px)]',
  },
};
export type Tested = keyof typeof TEST_MARKS;

export type TestedLines = Pick<ReviewDetails, 'pinnedLines' | 'coveredLines' | 'uncoveredLines'>;

export function testedLinesOf(details: TestedLines | undefined, path: string): Map<number, Tested> {
  const marked = (byPath: TestedLines['pinnedLines'], mark: Tested): [number, Tested][] =>
    byPath && Object.hasOwn(byPath, path) ? (byPath[path] ?? []).map((line) => [line, mark]) : [];
  return new Map([
    ...marked(details?.coveredLines, 'run'),
    ...marked(details?.uncoveredLines, 'uncovered'),
    ...marked(details?.pinnedLines, 'pinned'),
  ]);
}

export function TestMark({ mark }: { mark: Tested }): ReactElement {
  const { title, look } = TEST_MARKS[mark];
  return <span title={title} className={clsx('block h-full min-h-3.5', look)} />;
}
