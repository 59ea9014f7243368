'use client';

import { useSearchParams } from 'next/navigation';
import type { ReactElement, ReactNode } from 'react';
import { humanise, REVIEWER_NAMES } from '@/components/status/format';
import { PRIORITIES, SEVERITY_OF } from '@/server/domain/findings/priority';
import { CATEGORIES, REVIEW_TYPES } from '@/server/domain/reviews/review-type';
import { MoreFilters } from './filter-bar';
import { valuesIn } from './read-filters';
import { SelectFilter, type Option } from './select-filter';

const REVIEWERS = REVIEW_TYPES.map((value) => ({ value, label: REVIEWER_NAMES[value] }));
const LEVELS = PRIORITIES.map((value) => ({
  value,
  label: `${value} ${SEVERITY_OF[value]}`,
  short: value,
}));

function optionsOf(values: readonly string[]): Option[] {
  return values.map((value) => ({ value, label: humanise(value) }));
}

/** Those of the chosen reviewers, and any in the address: an imported review has its own. */
function useCategories(): string[] {
  const params = useSearchParams();
  const chosen = REVIEW_TYPES.filter((type) => valuesIn(params, 'reviewer').includes(type));
  const usual = (chosen.length > 0 ? chosen : REVIEW_TYPES).flatMap((type) => CATEGORIES[type]);
  return [...new Set([...usual, ...valuesIn(params, 'category')])];
}

/** The filters that reviews, findings and tasks share. `children` are among the further ones. */
export function FindingFilters(props: {
  statuses: readonly string[];
  children?: ReactNode;
}): ReactElement {
  const categories = useCategories();
  return (
    <>
      <SelectFilter name="priority" label="Priority" options={LEVELS} />
      <SelectFilter name="status" label="Status" options={optionsOf(props.statuses)} />
      <MoreFilters names={['reviewer', 'category', 'evidence', 'scope']}>
        <SelectFilter name="reviewer" label="Reviewer" options={REVIEWERS} />
        <SelectFilter name="category" label="Category" options={optionsOf(categories)} />
        {props.children}
      </MoreFilters>
    </>
  );
}
