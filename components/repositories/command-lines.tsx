import type { ReactElement } from 'react';
import { Fact } from '@/components/ui/facts';
import { lineOf } from '@/server/domain/settings/commands';
import type { Config } from '@/server/domain/settings/config';

export function CommandLines({ lines }: { lines: string[] }): ReactElement {
  if (lines.length === 0) return <span className="text-muted">None</span>;
  return <code className="block font-mono text-xs/5 whitespace-pre-wrap">{lines.join('\n')}</code>;
}

export function CheckFacts({ setup, checks }: Pick<Config, 'setup' | 'checks'>): ReactElement {
  return (
    <>
      {setup.length > 0 && (
        <Fact label="Setup">
          <CommandLines lines={setup.map(lineOf)} />
        </Fact>
      )}
      <Fact label="Checks">
        <CommandLines lines={checks.map(lineOf)} />
      </Fact>
    </>
  );
}
