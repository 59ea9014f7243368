import type { ReactElement } from 'react';
import { Permitted } from '@/components/access/permitted';
import type { Outputs } from '@/components/api/trpc';
import { Notice } from '@/components/ui/notice';
import { CommandsCard } from './commands-card';
import { MissingNotice, TwinNotice } from './manage/relink-notices';
import { TrustPrompt } from './trust/trust-prompt';

/** What a person has yet to mend or decide before a repository's fixes can be checked. */
export function SetupPrompts(props: Outputs['repositories']['get']): ReactElement {
  const { repository, isMissing, twin, fileProblem, untrusted, config } = props;
  if (isMissing) return <MissingNotice repository={repository} />;
  // A file that cannot be read may well have checks.
  const lacksChecks = config.checks.length === 0 && !untrusted?.values.checks && !fileProblem;
  return (
    <>
      {twin && <TwinNotice twin={twin} path={repository.path} />}
      {fileProblem && (
        <Notice tone="warning" title="The repository’s own configuration could not be read">
          <p>{fileProblem}</p>
          <p className="text-muted">
            A review is refused while its base has this mistake. Commit a correction.
          </p>
        </Notice>
      )}
      {untrusted && <TrustPrompt repositoryId={repository.id} untrusted={untrusted} />}
      {lacksChecks && (
        <Permitted to="settings.edit" what="No checks are set. Setting them">
          <CommandsCard {...props} />
        </Permitted>
      )}
    </>
  );
}
