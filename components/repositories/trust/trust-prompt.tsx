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
import { ExactValues } from './exact-values';

interface TrustPromptProps {
  repositoryId: string;
  untrusted: NonNullable<Outputs['repositories']['get']['untrusted']>;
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
      <ExactValues values={flattenLayer(values)} />
      <Permitted to="repositories.trust" what="Trusting them">
        <Button busy={trust.isPending} onClick={() => trust.mutate({ repositoryId, values })}>
          Trust these settings
        </Button>
      </Permitted>
    </Card>
  );
}
