'use client';

import { useRouter } from 'next/navigation';
import { useState, type ComponentProps, type ReactElement } from 'react';
import { Permitted } from '@/components/access/permitted';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { MoveDialog } from './move-dialog';
import type { Repository } from './repository';

function RelinkButton(props: Omit<ComponentProps<typeof MoveDialog>, 'onClose'>): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <Permitted to="repositories.move" what="Relinking">
      <Button size="sm" onClick={() => setIsOpen(true)}>
        Relink…
      </Button>
      {isOpen && <MoveDialog {...props} onClose={() => setIsOpen(false)} />}
    </Permitted>
  );
}

export function MissingNotice({ repository }: { repository: Repository }): ReactElement {
  return (
    <Notice
      tone="warning"
      title="The folder is gone"
      action={<RelinkButton repository={repository} />}
    >
      There is no repository at {repository.path}. If it has moved, relink it to review it and to
      apply its fixes.
    </Notice>
  );
}

export function TwinNotice({ twin, path }: { twin: Repository; path: string }): ReactElement {
  const router = useRouter();
  return (
    <Notice
      tone="warning"
      title={`This looks like ${twin.name}, which has moved`}
      action={
        <RelinkButton
          repository={twin}
          suggested={path}
          onMoved={() => router.replace(`/repositories/${twin.id}`)}
        />
      }
    >
      It is no longer at {twin.path}. Its runs, settings and decisions do not apply here until you
      relink it.
    </Notice>
  );
}
