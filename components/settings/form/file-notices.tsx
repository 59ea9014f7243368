import type { ReactElement } from 'react';
import type { Settings } from '@/components/settings/draft';
import { LinkButton } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';

/** What keeps a repository's own file from taking effect. */
export function FileNotices(props: { repositoryId: string; settings: Settings }): ReactElement {
  const { fileProblem, untrustedKeys } = props.settings;
  return (
    <>
      {fileProblem && (
        <Notice tone="warning" title="The repository’s own configuration could not be read">
          <p>{fileProblem}</p>
          <p className="text-muted">
            Its values are left out below. You can still change settings.
          </p>
        </Notice>
      )}
      {untrustedKeys.length > 0 && (
        <Notice
          tone="warning"
          title="The repository’s file has settings that nobody has trusted yet"
          action={
            <LinkButton size="sm" href={`/repositories/${props.repositoryId}`}>
              Look them over
            </LinkButton>
          }
        >
          Until then these have no effect: {untrustedKeys.join(', ')}.
        </Notice>
      )}
    </>
  );
}
