'use client';

import { useQuery } from '@tanstack/react-query';
import { FolderGit2 } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactElement } from 'react';
import { Permitted } from '@/components/access/permitted';
import { useTRPC } from '@/components/api/trpc';
import { AddRepositoryForm } from '@/components/repositories/add-repository-form';
import { Badge } from '@/components/ui/badge';
import { List, ListRow } from '@/components/ui/list';
import { useListNavigation } from '@/components/ui/list-navigation';
import { PageHeader } from '@/components/ui/page-header';
import { QueryState } from '@/components/ui/query-state';
import { RelativeTime } from '@/components/ui/relative-time';
import { Card } from '@/components/ui/section';
import { EmptyState } from '@/components/ui/states';

export default function RepositoriesPage(): ReactElement {
  const router = useRouter();
  const repositories = useQuery(useTRPC().repositories.list.queryOptions());
  useListNavigation('repository');
  return (
    <>
      <PageHeader title="Repositories" />
      <Card className="mb-6 p-4">
        <Permitted to="repositories.add" what="Adding a repository">
          <AddRepositoryForm
            onAdded={({ repository }) => router.push(`/repositories/${repository.id}`)}
          />
        </Permitted>
      </Card>
      <QueryState query={repositories}>
        {(rows) =>
          rows.length === 0 ? (
            <EmptyState icon={FolderGit2} title="No repositories yet">
              Add one above. Reviews only read it; your checkout changes when you apply a fix.
            </EmptyState>
          ) : (
            <List>
              {rows.map(({ id, name, path, cloneUrl, isMissing, createdAt }) => (
                <ListRow
                  key={id}
                  href={`/repositories/${id}`}
                  leading={<FolderGit2 className="text-muted" />}
                  title={name}
                  meta={cloneUrl ?? path}
                  trailing={
                    <>
                      {isMissing && <Badge tone="warning">Folder missing</Badge>}
                      <span>
                        Added <RelativeTime at={createdAt} />
                      </span>
                    </>
                  }
                />
              ))}
            </List>
          )
        }
      </QueryState>
    </>
  );
}
