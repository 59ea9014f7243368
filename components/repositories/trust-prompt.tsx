'use client';

import { useMutation } from '@tanstack/react-query';
import { ShieldQuestion } from 'lucide-react';
import type { ReactElement } from 'react';
import { Permitted } from '@/components/access/permitted';
import { useTRPC, type Outputs } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/section';
import { toast } from '@/components/ui/toast';
import { flattenLayer } from '@/server/domain/settings/config-layers';
import { revealed } from '@/server/domain/words';

interface TrustPromptProps {
  repositoryId: string;
  untrusted: NonNullable<Outputs['repositories']['get']['untrusted']>;
}

/** One line for each command of a list, so that none is lost among the others. */
function exactly(value: unknown): string {
  const items = Array.isArray(value) && value.length > 0 ? value : [value];
  return revealed(items.map((item) => JSON.stringify(item)).join('\n'));
}

export function TrustPrompt({ repositoryId, untrusted }: TrustPromptProps): ReactElement {
  const { file, values } = untrusted;
  const trust = useMutation(
    useTRPC().repositories.trust.mutationOptions({
      onSuccess: () => toast.success(`Trusted the settings in ${file}`),
    }),
  );
  return (
    <Card className="space-y-3 border-warning/50 p-4">
      <div>
        <h2 className="flex items-center gap-2 font-semibold">
          <ShieldQuestion className="text-warning" /> Trust the commands in {file}?
        </h2>
        <p className="mt-1 text-muted">
          They would run on this machine, or send data from it, so they are ignored until you trust
          this exact text. Any change to it asks again.
        </p>
      </div>
      <dl className="space-y-1 rounded-md border bg-subtle px-3 py-2 font-mono text-xs/5 wrap-anywhere">
        {Object.entries(flattenLayer(values)).map(([key, value]) => (
          <div key={key} className="flex gap-2">
            <dt className="shrink-0 text-muted">{key}:</dt>
            <dd className="whitespace-pre-wrap">{exactly(value)}</dd>
          </div>
        ))}
      </dl>
      <Permitted to="repositories.trust" what="Trusting them">
        <Button busy={trust.isPending} onClick={() => trust.mutate({ repositoryId, values })}>
          Trust these settings
        </Button>
      </Permitted>
    </Card>
  );
}
