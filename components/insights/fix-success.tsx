import type { ReactElement } from 'react';
import { BarTable } from '@/components/charts/bar-table';
import { formatCount, formatShare } from '@/components/charts/format';
import { NoFigures } from '@/components/charts/no-figures';
import { Section } from '@/components/ui/section';
import type { AttemptResults } from '@/server/domain/insights/insights';

export function FixSuccess({ attempts }: { attempts: AttemptResults[] }): ReactElement {
  const rows = attempts.map(({ number, accepted, rejected, error }) => {
    const all = accepted + rejected + error;
    return {
      name: `Attempt ${number}`,
      parts: [accepted / all],
      figures: [...[accepted, rejected, error].map(formatCount), formatShare(accepted, all)],
    };
  });
  return (
    <Section title="Fix success by attempt" description="How often an attempt passed verification.">
      {rows.length === 0 ? (
        <NoFigures>No fix was attempted in this period.</NoFigures>
      ) : (
        <BarTable
          label="Fix success by attempt"
          nameTitle="Attempt"
          columns={['Accepted', 'Rejected', 'Error', 'Rate']}
          series={[{ label: 'Accepted', colour: 2, texture: 'solid' }]}
          scale={1}
          rows={rows}
        />
      )}
    </Section>
  );
}
