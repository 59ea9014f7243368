import type { ReactElement } from 'react';
import { Permitted } from '@/components/access/permitted';
import type { Outputs } from '@/components/api/trpc';
import { CommandsCard } from './commands-card';
import { TrustPrompt } from './trust-prompt';

/** What a person has yet to decide before a repository's fixes can be checked. */
export function SetupPrompts(props: Outputs['repositories']['get']): ReactElement {
  const { repository, untrusted, config } = props;
  const lacksChecks = config.checks.length === 0 && !untrusted?.values.checks;
  return (
    <>
      {untrusted && <TrustPrompt repositoryId={repository.id} untrusted={untrusted} />}
      {lacksChecks && (
        <Permitted to="settings.edit" what="No checks are set. Setting them">
          <CommandsCard {...props} />
        </Permitted>
      )}
    </>
  );
}
