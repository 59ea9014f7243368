'use client';

import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { ScopeSelect, useScope } from '@/components/settings/scope-select';
import { ScopeSettings } from '@/components/settings/scope-settings';
import { YamlActions } from '@/components/settings/yaml/yaml-actions';
import { PageHeader } from '@/components/ui/page-header';
import { QueryState } from '@/components/ui/query-state';

export default function SettingsPage(): ReactElement {
  const repositoryId = useScope();
  const query = useQuery(useTRPC().settings.get.queryOptions({ repositoryId }));
  return (
    <div className="mx-auto max-w-232">
      <PageHeader
        title="Settings"
        description={
          repositoryId
            ? 'For this repository. They win over its file and the global settings.'
            : 'Global. A repository’s file and its own settings win over these.'
        }
        actions={
          <>
            <ScopeSelect />
            {query.data && <YamlActions repositoryId={repositoryId} settings={query.data} />}
          </>
        }
      />
      <QueryState query={query}>
        {(settings) => (
          <ScopeSettings key={repositoryId} repositoryId={repositoryId} settings={settings} />
        )}
      </QueryState>
    </div>
  );
}
