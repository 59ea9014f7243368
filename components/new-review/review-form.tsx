'use client';

import { useMutation } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useId, useState, type ReactElement } from 'react';
import { ChangeDialog } from '@/components/api/change-dialog';
import { INLINE_ERROR, useTRPCClient, type Inputs, type Outputs } from '@/components/api/trpc';
import { ReviewModels } from '@/components/repositories/review-models';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { submitOnModEnter } from '@/components/ui/confirm-dialog';
import { Disclosure } from '@/components/ui/disclosure';
import { Field } from '@/components/ui/field';
import { Input, Select, Textarea } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { useUrlState } from '@/components/ui/url-state';
import { useKeptState } from '@/components/ui/use-kept-state';
import { readOrder } from './read-order';
import { ReportFields } from './report-fields';
import { ReviewerFields } from './reviewer-fields';

type Order = Inputs['runs']['start'];

interface ReviewFormProps {
  description: Outputs['repositories']['get'];
  /** The working tree to review, which may be a linked one. */
  checkout: string;
}

export function ReviewForm({ description, checkout }: ReviewFormProps): ReactElement {
  const { repository, branches, currentBranch, defaultBranch } = description;
  const router = useRouter();
  const api = useTRPCClient();
  const refs = useId();
  const [head, setHead] = useUrlState('branch', '');
  const checkedOut = checkout === repository.path ? currentBranch : null;
  const chosen = head === checkedOut ? '' : head;
  const [held, setHeld] = useState<{ order: Order; warning: string } | null>(null);
  const [started, setStarted] = useState(false);
  const [intent, setIntent] = useKeptState(`review ${repository.id} intent`, '');

  async function begin(order: Order): Promise<void> {
    const run = await api.runs.start.mutate(order);
    setStarted(true);
    setIntent(null);
    router.push(`/runs/${run.id}`);
  }

  const start = useMutation({
    ...INLINE_ERROR,
    async mutationFn(form: FormData) {
      const order = await readOrder(repository.cloneUrl ?? checkout, form);
      const warning = await api.runs.warnBeforeStart.query({
        source: order.source,
        head: order.head,
      });
      if (warning) setHeld({ order, warning });
      else await begin(order);
    },
  });
  const busy = start.isPending || started;
  return (
    <form
      className="space-y-5"
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) start.mutate(new FormData(event.currentTarget));
      }}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Branch">
          <Select name="head" value={chosen} onChange={(event) => setHead(event.target.value)}>
            <option value="">
              {checkedOut ? `${checkedOut} (checked out)` : 'As checked out'}
            </option>
            {branches
              .filter(({ name }) => name !== checkedOut)
              .map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
          </Select>
        </Field>
        <Field label="Base" hint="A branch, tag or commit to compare with.">
          <Input
            name="base"
            list={refs}
            spellCheck={false}
            autoComplete="off"
            placeholder={
              (head || checkedOut) === defaultBranch
                ? 'The commit before'
                : `Where it left ${defaultBranch ?? 'the default branch'}`
            }
          />
        </Field>
        <datalist id={refs}>
          {branches.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </datalist>
      </div>
      {!repository.cloneUrl && (
        <Checkbox name="uncommitted" disabled={chosen !== ''} label="Include uncommitted work" />
      )}
      <Field
        label="What the change is meant to do"
        hint="Optional. Models compare the change with this, as well as with its commit messages."
      >
        <Textarea
          name="intent"
          value={intent}
          onChange={({ target }) => setIntent(target.value)}
          onKeyDown={submitOnModEnter}
        />
      </Field>
      <Disclosure summary="Reviewers and reports" keepsContent>
        <div className="space-y-5">
          <ReviewerFields />
          <ReportFields />
        </div>
      </Disclosure>
      <ReviewModels {...description.reviewModels} repositoryId={repository.id} />
      {start.error && <Notice tone="danger">{start.error.message}</Notice>}
      <Button type="submit" variant="primary" busy={busy}>
        Start review
      </Button>
      {held && (
        <ChangeDialog
          title="Supersede a fix that is not applied?"
          description={held.warning}
          confirmLabel="Supersede and review"
          change={() => begin(held.order)}
          onClose={() => setHeld(null)}
        />
      )}
    </form>
  );
}
