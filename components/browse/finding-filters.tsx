import type { ReactElement } from 'react';
import { humanise, REVIEWER_NAMES } from '@/components/status/format';
import { PRIORITIES, SEVERITY_OF } from '@/server/domain/findings/priority';
import { CATEGORIES, REVIEW_TYPES, type ReviewType } from '@/server/domain/reviews/review-type';
import { PlaceFilters, SelectFilter } from './filter-bar';

const REVIEWERS = REVIEW_TYPES.map((value) => ({ value, label: REVIEWER_NAMES[value] }));
const LEVELS = PRIORITIES.map((value) => ({ value, label: `${value} ${SEVERITY_OF[value]}` }));

function optionsOf(values: readonly string[]): { value: string; label: string }[] {
  return values.map((value) => ({ value, label: humanise(value) }));
}

/** The filters that reviews, findings and tasks share. */
export function FindingFilters(props: {
  statuses: readonly string[];
  reviewer?: ReviewType;
}): ReactElement {
  const categories = props.reviewer ? CATEGORIES[props.reviewer] : Object.values(CATEGORIES).flat();
  return (
    <>
      <PlaceFilters />
      <SelectFilter name="reviewer" label="Reviewer" options={REVIEWERS} />
      <SelectFilter name="priority" label="Priority" options={LEVELS} />
      <SelectFilter name="category" label="Category" options={optionsOf(categories)} />
      <SelectFilter name="status" label="Status" options={optionsOf(props.statuses)} />
    </>
  );
}
