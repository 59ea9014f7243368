import type { ReactElement } from 'react';
import { REVIEWER_NAMES } from '@/components/status/format';
import { Checkbox } from '@/components/ui/checkbox';
import { REVIEW_TYPES } from '@/server/domain/reviews/review-type';

const REVIEWER_HINTS = {
  test: 'Missing, weak and skipped tests',
  value: 'Security, logic and design',
  mlflow: 'Cost, latency and errors in traces',
};

export function ReviewerFields(): ReactElement {
  return (
    <fieldset>
      <legend className="mb-1.5 font-medium">Reviewers</legend>
      <div className="grid gap-2 sm:grid-cols-3">
        {REVIEW_TYPES.map((type) => (
          <Checkbox
            key={type}
            name="reviewers"
            value={type}
            defaultChecked
            className="rounded-md border px-3 py-2"
            label={
              <>
                {REVIEWER_NAMES[type]}
                <span className="block text-xs text-muted">{REVIEWER_HINTS[type]}</span>
              </>
            }
          />
        ))}
      </div>
    </fieldset>
  );
}
