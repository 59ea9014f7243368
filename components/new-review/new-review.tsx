'use client';

import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { Permitted } from '@/components/access/permitted';
import { useTRPC, type Outputs } from '@/components/api/trpc';
import {
  AddRepositoryForm,
  type AddedRepository,
} from '@/components/repositories/add-repository-form';
import { FetchBranches } from '@/components/repositories/fetch-branches';
import { SetupPrompts } from '@/components/repositories/setup-prompts';
import { Field } from '@/components/ui/field';
import { Select } from '@/components/ui/input';
import { QueryState } from '@/components/ui/query-state';
import { setUrlParams, useUrlState } from '@/components/ui/url-state';
import { ReviewForm } from './review-form';

const ANOTHER = 'new';

function ChosenRepository(props: { repositoryId: string; checkout: string }): ReactElement {
  const { repositoryId, checkout } = props;
  const query = useQuery(useTRPC().repositories.get.queryOptions({ repositoryId }));
  return (
    <QueryState query={query}>
      {(description) => (
        <>
          {description.repository.cloneUrl && <FetchBranches repositoryId={repositoryId} />}
          <SetupPrompts {...description} />
          {!description.isMissing && <ReviewForm description={description} checkout={checkout} />}
        </>
      )}
    </QueryState>
  );
}

export function NewReview(props: { repositories: Outputs['repositories']['list'] }): ReactElement {
  const { repositories } = props;
  const [added, setAdded] = useState<AddedRepository | null>(null);
  const [chosenId] = useUrlState('repository', repositories[0]?.id ?? ANOTHER);
  const chosen = repositories.find(({ id }) => id === chosenId);
  const choose = (repository: string): void => setUrlParams({ repository, branch: null });
  return (
    <div className="max-w-3xl space-y-5">
      {repositories.length > 0 && (
        <Field label="Repository">
          <Select value={chosen?.id ?? ANOTHER} onChange={(event) => choose(event.target.value)}>
            {repositories.map(({ id, name, path, cloneUrl }) => (
              <option key={id} value={id}>{`${name} (${cloneUrl ?? path})`}</option>
            ))}
            <option value={ANOTHER}>Add another repository…</option>
          </Select>
        </Field>
      )}
      {chosen ? (
        <ChosenRepository
          key={chosen.id}
          repositoryId={chosen.id}
          checkout={added?.repository.id === chosen.id ? added.checkout : chosen.path}
        />
      ) : (
        <Permitted to="repositories.add" what="Adding a repository">
          <AddRepositoryForm
            onAdded={(result) => {
              setAdded(result);
              choose(result.repository.id);
            }}
          />
        </Permitted>
      )}
    </div>
  );
}
