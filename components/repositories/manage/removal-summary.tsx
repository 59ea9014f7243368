import type { ReactElement } from 'react';
import { Notice } from '@/components/ui/notice';
import type { Removal } from '@/server/domain/repositories/removal';

export function RemovalSummary({ goes, warnings, stays }: Removal): ReactElement {
  return (
    <div className="space-y-3">
      <ul className="list-disc space-y-1 pl-5">
        {goes.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      {warnings.length > 0 && <Notice tone="warning">{warnings.join('\n')}</Notice>}
      <p className="wrap-anywhere text-muted">{stays}</p>
    </div>
  );
}
