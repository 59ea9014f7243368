'use client';

import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { Permitted } from '@/components/access/permitted';
import { useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { toast } from '@/components/ui/toast';
import { AGENT_CLIS } from '@/server/domain/settings/agent-clis';
import { listed } from '@/server/domain/words';

interface CliOfferProps {
  /** Whose settings the choice goes into. Null for the global ones. */
  repositoryId: string | null;
  /** Also offer a CLI in place of a model that works. */
  always?: boolean;
  className?: string;
}

/** Offers the agent CLIs that are signed in on the server. None is used until it is chosen. */
export function CliOffer({ repositoryId, always, className }: CliOfferProps): ReactElement | null {
  const { settings } = useTRPC();
  const offer = useQuery(settings.cliOffer.queryOptions({ repositoryId })).data;
  const choose = useMutation(
    settings.chooseCli.mutationOptions({
      onSuccess: (_result, { name }) =>
        toast.success(`${AGENT_CLIS[name].title} will review and fix`),
    }),
  );
  if (!offer?.clis.length || !(always || offer.lacksModel)) return null;
  const titles = offer.clis.map((name) => AGENT_CLIS[name].title);
  const buttons = offer.clis.map((name) => (
    <Button
      key={name}
      busy={choose.isPending && choose.variables.name === name}
      onClick={() => choose.mutate({ repositoryId, name })}
    >
      Use {AGENT_CLIS[name].title}
    </Button>
  ));
  return (
    <Permitted to="settings.chooseCli">
      <Notice
        tone="accent"
        className={className}
        title={`${listed(titles)} ${titles.length > 1 ? 'are' : 'is'} signed in on this machine`}
        action={<div className="flex flex-wrap gap-2">{buttons}</div>}
      >
        {titles.length > 1 ? 'One of them' : 'It'} can review and fix with no API key. That counts
        against your plan’s limits.
      </Notice>
    </Permitted>
  );
}
