import type { ReactElement } from 'react';
import type { FieldState } from '@/components/settings/draft';
import { Button } from '@/components/ui/button';
import { count } from '@/server/domain/words';
import type { Saving } from './use-saving';

export function SaveBar({
  changed,
  saving,
}: {
  changed: FieldState[];
  saving: Saving;
}): ReactElement {
  const invalid = changed.filter(({ error }) => error).map(({ field }) => field.label);
  const problem = invalid.length > 0 ? `Correct ${invalid.join(', ')} to save.` : saving.problem;
  return (
    <section
      aria-label="Unsaved changes"
      data-bottom-bar
      className="sticky bottom-3 z-20 flex animate-appear flex-wrap items-center justify-end gap-2 rounded-lg border border-line-strong bg-surface py-2 pr-2 pl-4 shadow-popover"
    >
      <div className="min-w-0 flex-1 basis-36">
        <p className="font-medium">{count(changed.length, 'unsaved change')}</p>
        {problem ? (
          <p role="alert" className="text-xs wrap-anywhere text-danger">
            {problem}
          </p>
        ) : (
          <p className="truncate text-xs text-muted">
            {changed.map(({ field }) => field.label).join(', ')}
          </p>
        )}
      </div>
      <Button variant="ghost" onClick={saving.discard}>
        Discard
      </Button>
      <Button
        type={saving.isConflict ? 'button' : 'submit'}
        variant="primary"
        busy={saving.isPending}
        onClick={saving.isConflict ? saving.overwrite : undefined}
      >
        {saving.isConflict ? 'Overwrite theirs' : 'Save'}
      </Button>
    </section>
  );
}
