'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { FileText, Upload } from 'lucide-react';
import type { ReactElement } from 'react';
import { Permitted } from '@/components/access/permitted';
import { useTRPC } from '@/components/api/trpc';
import { FilterBar } from '@/components/browse/filter-bar';
import { FindingFilters } from '@/components/browse/finding-filters';
import { useListFilters } from '@/components/browse/list-url';
import { NothingYet } from '@/components/browse/nothing-yet';
import { PagedList } from '@/components/browse/paged-list';
import { ReviewRow } from '@/components/reviews/review-row';
import { NewReviewButton } from '@/components/runs/new-review-button';
import { LinkButton } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';
import { reviewListSchema } from '@/server/domain/list-filters';
import { REVIEW_STATUSES } from '@/server/domain/reviews/review-document';

export default function ReviewsPage(): ReactElement {
  const filters = useListFilters(reviewListSchema);
  const query = useQuery(
    useTRPC().browse.reviews.queryOptions(filters, { placeholderData: keepPreviousData }),
  );
  const empty = (
    <NothingYet icon={FileText} title="No reviews yet">
      Each run writes one review for each of its reviewers. You can also import review files.
    </NothingYet>
  );
  return (
    <>
      <PageHeader
        title="Reviews"
        actions={
          <>
            <Permitted to="reviews.import">
              <LinkButton href="/reviews/import" icon={Upload}>
                Import
              </LinkButton>
            </Permitted>
            <NewReviewButton />
          </>
        }
      />
      <FilterBar search="Search reviews" schema={reviewListSchema}>
        <FindingFilters statuses={REVIEW_STATUSES} />
      </FilterBar>
      <PagedList noun="review" query={query} empty={empty}>
        {(review) => <ReviewRow review={review} />}
      </PagedList>
    </>
  );
}
