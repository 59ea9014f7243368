import { useMutation } from '@tanstack/react-query';
import { PlugZap } from 'lucide-react';
import type { ReactElement } from 'react';
import { useDenial } from '@/components/access/use-access';
import { useTRPC, type Outputs } from '@/components/api/trpc';
import type { Settings } from '@/components/settings/draft';
import type { Draft } from '@/components/settings/use-draft';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { CliOffer } from './cli-offer';
import { VariableStatus } from './variable-status';

const TESTED_KEYS = ['models.review', 'models.fix', 'providers'];

function Result({ result }: { result: Outputs['settings']['testModels'][number] }): ReactElement {
  const { model, ok, reason, lifecycle, retiresAt } = result;
  if (!ok) {
    return (
      <Notice tone="danger" title={`${model} cannot be used`}>
        {reason}
      </Notice>
    );
  }
  const isEnding = lifecycle === 'deprecated' || retiresAt !== null;
  return (
    <Notice tone={isEnding ? 'warning' : 'success'} title={`${model} is available`}>
      {isEnding && (retiresAt ? `It retires on ${retiresAt.slice(0, 10)}.` : 'It is deprecated.')}
    </Notice>
  );
}

interface ModelConnectionProps {
  repositoryId: string | null;
  settings: Settings;
  draft: Draft;
}

export function ModelConnection({
  repositoryId,
  settings,
  draft,
}: ModelConnectionProps): ReactElement {
  const test = useMutation(useTRPC().settings.testModels.mutationOptions());
  const denial = useDenial('settings.testModels');
  const isUnsaved = draft.changed.some(({ field }) => TESTED_KEYS.includes(field.key));
  return (
    <div className="space-y-2 bg-subtle px-4 py-3">
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-2">
        <div className="min-w-0 flex-1 basis-64">
          <h3 className="font-medium">Connection</h3>
          <p className="text-muted">
            {isUnsaved
              ? 'Save the changes to models and providers, then test them.'
              : 'Keys are read from the server’s environment and never shown. A test spends no tokens.'}
          </p>
        </div>
        <Button
          icon={PlugZap}
          className="mt-1"
          busy={test.isPending}
          disabled={isUnsaved || !!denial}
          onClick={() => test.mutate({ repositoryId })}
        >
          Test connection
        </Button>
      </div>
      {settings.keys.map((key) => (
        <VariableStatus key={key.name} {...key} />
      ))}
      {!isUnsaved && <CliOffer repositoryId={repositoryId} always />}
      {settings.warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      <div aria-live="polite" className="space-y-2 empty:-mt-2">
        {!isUnsaved && test.data?.map((result) => <Result key={result.model} result={result} />)}
      </div>
    </div>
  );
}
