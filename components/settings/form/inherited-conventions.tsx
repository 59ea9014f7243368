import type { ReactElement } from 'react';
import type { Settings } from '@/components/settings/draft';
import { Badge } from '@/components/ui/badge';
import { describePaths } from '@/server/domain/settings/conventions';
import { SOURCE_NAMES } from './setting-row';

export function InheritedConventions(props: {
  repositoryId: string | null;
  settings: Settings;
}): ReactElement | null {
  const { repositoryId, settings } = props;
  if (!repositoryId) {
    return (
      <p className="bg-subtle px-4 py-3 text-muted">
        These hold for every repository. One that is saved from a dismissal is in its repository’s
        settings.
      </p>
    );
  }
  if (settings.inheritedConventions.length === 0) return null;
  return (
    <div className="space-y-2 bg-subtle px-4 py-3">
      <p className="text-muted">These hold too. Edit each where it comes from.</p>
      <ul aria-label="Inherited conventions" className="space-y-2">
        {settings.inheritedConventions.map(({ from, ...convention }, index) => (
          <li key={index} className="wrap-anywhere">
            <p className="whitespace-pre-line">{convention.text}</p>
            <p className="mt-0.5 flex flex-wrap items-center gap-x-2 text-xs text-muted">
              <code className="font-mono">{describePaths(convention)}</code>
              <Badge>{SOURCE_NAMES[from]}</Badge>
            </p>
          </li>
        ))}
      </ul>
    </div>
  );
}
