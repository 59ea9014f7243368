import type { ReactElement } from 'react';
import type { Outputs } from '@/components/api/trpc';
import { CliOffer } from '@/components/settings/models/cli-offer';
import { Notice } from '@/components/ui/notice';

type ReviewModelsProps = Outputs['repositories']['get']['reviewModels'] & { repositoryId: string };

export function ReviewModels({ names, problem, repositoryId }: ReviewModelsProps): ReactElement {
  if (problem) {
    return (
      <Notice tone="warning" title="A review would fail">
        {problem}
      </Notice>
    );
  }
  if (names.length > 0) {
    return <Notice>Built-in analysers and {names.join(', ')} will review the change.</Notice>;
  }
  return (
    <div className="space-y-2">
      <Notice title="No model will look">
        Only the built-in analysers will review. To add a model, sign in to Claude Code, Codex or
        Gemini CLI, or start Fixpoint with ANTHROPIC_API_KEY set.
      </Notice>
      <CliOffer repositoryId={repositoryId} />
    </div>
  );
}
