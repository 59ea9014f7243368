'use client';

import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { INLINE_ERROR, useTRPCClient, type Outputs } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import type { Repository } from './manage/repository';

export type AddedRepository = Outputs['repositories']['add'];

export function AddRepositoryForm(props: {
  onAdded: (added: AddedRepository) => void;
}): ReactElement {
  const { repositories } = useTRPCClient();
  const [source, setSource] = useState('');
  const [moved, setMoved] = useState<Repository | null>(null);
  const add = useMutation({
    ...INLINE_ERROR,
    async mutationFn(choice: 'ask' | 'relink' | 'new') {
      const known = choice === 'ask' ? await repositories.recognise.query({ source }) : null;
      if (known) return setMoved(known);
      if (choice === 'relink' && moved)
        await repositories.move.mutate({ repositoryId: moved.id, source });
      props.onAdded(await repositories.add.mutate({ source }));
    },
  });
  return (
    <div className="space-y-3">
      <form
        className="flex items-start gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          if (!add.isPending) add.mutate('ask');
        }}
      >
        <Field
          label="Path or clone URL"
          hint="A folder on the machine that runs Fixpoint, or a URL that git can clone."
          error={add.error?.message}
          className="flex-1"
        >
          <Input
            required
            spellCheck={false}
            autoCapitalize="off"
            placeholder="/path/to/project"
            value={source}
            onChange={(event) => {
              setMoved(null);
              setSource(event.target.value);
            }}
          />
        </Field>
        <Button type="submit" busy={add.isPending} className="mt-6.5">
          Add repository
        </Button>
      </form>
      <div aria-live="polite" className="empty:-mt-3">
        {moved && (
          <Notice
            tone="accent"
            title={`This looks like ${moved.name}, which has moved`}
            action={
              <div className="flex flex-wrap gap-2">
                <Button variant="primary" busy={add.isPending} onClick={() => add.mutate('relink')}>
                  Relink
                </Button>
                <Button busy={add.isPending} onClick={() => add.mutate('new')}>
                  Add as new
                </Button>
              </div>
            }
          >
            It is no longer at {moved.path}. Relink it to keep its runs, fixes, settings and
            decisions.
          </Notice>
        )}
      </div>
    </div>
  );
}
