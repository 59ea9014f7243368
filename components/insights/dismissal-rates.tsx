import type { ReactElement } from 'react';
import { BarTable } from '@/components/charts/bar-table';
import { formatCount, formatShare } from '@/components/charts/format';
import { NoFigures } from '@/components/charts/no-figures';
import { humanise } from '@/components/status/format';
import { Section } from '@/components/ui/section';
import type { Source } from '@/server/domain/insights/insights';

const DESCRIPTIONS = {
  rule: 'A rule that is mostly dismissed can be switched off in Settings.',
  model: 'Of the findings that each model raised, alone or with others.',
};

export function DismissalRates(props: { kind: Source['kind']; sources: Source[] }): ReactElement {
  const { kind, sources } = props;
  const title = `Dismissal rate by ${kind}`;
  const rows = sources
    .filter((source) => source.kind === kind)
    .map(({ name, findings, dismissed }) => ({
      name,
      parts: [dismissed / findings],
      figures: [formatCount(findings), formatCount(dismissed), formatShare(dismissed, findings)],
    }));
  return (
    <Section title={title} description={DESCRIPTIONS[kind]}>
      {rows.length === 0 ? (
        <NoFigures>No {kind} raised a finding in this period.</NoFigures>
      ) : (
        <BarTable
          label={title}
          nameTitle={humanise(kind)}
          columns={['Raised', 'Dismissed', 'Rate']}
          series={[{ label: 'Dismissed', colour: 3, texture: 'solid' }]}
          scale={1}
          rows={rows}
        />
      )}
    </Section>
  );
}
