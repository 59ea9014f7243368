import { FlaskConical, MessageSquareQuote } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge } from '@/components/ui/badge';
import { CodeBlock } from '@/components/ui/code-block';
import { CopyButton } from '@/components/ui/copy-button';
import { Disclosure } from '@/components/ui/disclosure';
import {
  changesIn,
  DEMONSTRATION_LABELS,
  scriptFor,
  type Demonstration,
} from '@/server/domain/findings/demonstration';
import { revealed } from '@/server/domain/words';

export function ShownBadge(): ReactElement {
  return (
    <Badge tone="accent" icon={FlaskConical} title="Seen by running the code">
      Shown
    </Badge>
  );
}

export function ArguedBadge(): ReactElement {
  return (
    <Badge icon={MessageSquareQuote} title="An opinion that no test has borne out">
      Argued
    </Badge>
  );
}

export function DemonstrationView({
  demonstration,
  defaultOpen,
}: {
  demonstration: Demonstration;
  defaultOpen: boolean;
}): ReactElement {
  const { kind, command, output, patch } = demonstration;
  const script = scriptFor(demonstration);
  return (
    <Disclosure
      className="rounded-md border border-accent/40 bg-accent-soft/40 px-3 py-1.5"
      defaultOpen={defaultOpen}
      summary={<span className="font-medium text-ink">{DEMONSTRATION_LABELS[kind]}</span>}
    >
      <div className="space-y-2 pb-1">
        {patch && (
          <CodeBlock isDiff className="max-h-56">
            {changesIn(patch)}
          </CodeBlock>
        )}
        <CodeBlock className="max-h-56">{`$ ${command}\n${output}`}</CodeBlock>
        <Disclosure summary="Repeat it in your checkout">
          <CodeBlock>{revealed(script).replaceAll('\\u{9}', '\t')}</CodeBlock>
          <div className="mt-2 flex flex-wrap items-center gap-3 text-xs text-muted">
            <CopyButton size="sm" text={script}>
              Copy command
            </CopyButton>
            Run it on the reviewed commit.{patch && ' It takes the patch out again.'}
          </div>
        </Disclosure>
      </div>
    </Disclosure>
  );
}
