import type { ReactElement } from 'react';
import { LinkButton } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { listed } from '@/server/domain/words';

export function OverriddenNotice(props: { repositoryId: string; keys: string[] }): ReactElement {
  const { repositoryId, keys } = props;
  return (
    <Notice
      tone="warning"
      title={`This repository’s settings override the file’s ${listed(keys)}`}
      action={
        <LinkButton size="sm" href={`/settings?repository=${repositoryId}#${keys[0]}`}>
          Open settings
        </LinkButton>
      }
    >
      Trusted or not, the file’s values are not used until you reset those settings.
    </Notice>
  );
}
