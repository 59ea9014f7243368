'use client';

import { GitBranch, Settings, Workflow } from 'lucide-react';
import type { ReactElement } from 'react';
import { Permitted } from '@/components/access/permitted';
import { useDenial } from '@/components/access/use-access';
import type { Outputs } from '@/components/api/trpc';
import { RepositoryPulls } from '@/components/pull-requests/repository-pulls';
import { NewReviewButton } from '@/components/runs/new-review-button';
import { Badge } from '@/components/ui/badge';
import { LinkButton } from '@/components/ui/button';
import { CodeSpans } from '@/components/ui/code-spans';
import { Facts } from '@/components/ui/facts';
import { List, ListRow } from '@/components/ui/list';
import { useListNavigation } from '@/components/ui/list-navigation';
import { PageHeader } from '@/components/ui/page-header';
import { RelativeTime } from '@/components/ui/relative-time';
import { Card, Section } from '@/components/ui/section';
import { CheckFacts } from './command-lines';
import { CommandsCard } from './commands-card';
import { FetchBranches } from './fetch-branches';
import { RepositoryMenu } from './manage/repository-menu';
import { ReviewModels } from './review-models';
import { SetupPrompts } from './setup-prompts';
import { OverriddenNotice } from './trust/overridden-notice';
import { StandingTrust } from './trust/standing-trust';

const MOST_BRANCHES = 10;

export function RepositoryView(props: Outputs['repositories']['get']): ReactElement {
  const { repository, branches, currentBranch, defaultBranch, config } = props;
  const { isMissing, trust, overridden } = props;
  const { id } = repository;
  const mayTry = !useDenial('tryouts.start');
  useListNavigation('branch');
  return (
    <>
      <PageHeader
        title={repository.name}
        breadcrumbs={[{ label: 'Repositories', href: '/repositories' }]}
        description={
          <span className="wrap-anywhere">{repository.cloneUrl ?? repository.path}</span>
        }
        actions={
          <>
            <LinkButton href={`/runs?repository=${id}`} icon={Workflow}>
              Runs
            </LinkButton>
            <LinkButton href={`/settings?repository=${id}`} icon={Settings}>
              Settings
            </LinkButton>
            <NewReviewButton repositoryId={id} />
            <Permitted to="repositories.remove">
              <RepositoryMenu repository={repository} />
            </Permitted>
          </>
        }
      />
      <div className="space-y-6">
        <SetupPrompts {...props} />
        {overridden.length > 0 && <OverriddenNotice repositoryId={id} keys={overridden} />}
        {!isMissing && <ReviewModels {...props.reviewModels} repositoryId={id} />}
        {config.checks.length > 0 && !isMissing && (
          <Section title="How fixes are checked">
            {mayTry ? (
              <CommandsCard {...props} />
            ) : (
              <Card className="p-4">
                <Facts>
                  <CheckFacts {...config} />
                </Facts>
              </Card>
            )}
          </Section>
        )}
        {trust && <StandingTrust repositoryId={id} trust={trust} />}
        {(branches.length > 0 || repository.cloneUrl) && (
          <Section
            title="Branches"
            count={branches.length}
            description={
              branches.length > MOST_BRANCHES
                ? `The ${MOST_BRANCHES} most recently changed. A new review offers them all.`
                : 'Choose one to review it.'
            }
          >
            {repository.cloneUrl && <FetchBranches repositoryId={id} className="mb-2.5" />}
            <List>
              {branches.slice(0, MOST_BRANCHES).map(({ name, subject, committedAt }) => (
                <ListRow
                  key={name}
                  href={`/reviews/new?repository=${id}&branch=${encodeURIComponent(name)}`}
                  leading={<GitBranch className="text-muted" />}
                  title={name}
                  meta={<CodeSpans>{subject}</CodeSpans>}
                  trailing={
                    <>
                      {name === defaultBranch && <Badge>Default</Badge>}
                      {name === currentBranch && !repository.cloneUrl && (
                        <Badge tone="accent">Checked out</Badge>
                      )}
                      <RelativeTime at={committedAt} />
                    </>
                  }
                />
              ))}
            </List>
          </Section>
        )}
        <RepositoryPulls repositoryId={id} />
      </div>
    </>
  );
}
