import type { ReactElement } from 'react';
import { revealed } from '@/server/domain/words';

/** One line for each command of a list, so that none is lost among the others. */
function exactly(value: unknown): string {
  const items = Array.isArray(value) && value.length > 0 ? value : [value];
  return revealed(items.map((item) => JSON.stringify(item)).join('\n'));
}

/** Settings by dotted key, with no character hidden. */
export function ExactValues({ values }: { values: Record<string, unknown> }): ReactElement {
  return (
    <dl className="space-y-1 rounded-md border bg-subtle px-3 py-2 font-mono text-xs/5 wrap-anywhere">
      {Object.entries(values).map(([key, value]) => (
        <div key={key} className="flex gap-2">
          <dt className="shrink-0 text-muted">{key}:</dt>
          <dd className="whitespace-pre-wrap">{exactly(value)}</dd>
        </div>
      ))}
    </dl>
  );
}
