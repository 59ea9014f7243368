import type { ReactElement } from 'react';
import { BarTable } from '@/components/charts/bar-table';
import { formatCount } from '@/components/charts/format';
import { NoFigures } from '@/components/charts/no-figures';
import { formatDuration } from '@/components/ui/duration';
import { Section } from '@/components/ui/section';
import { SEVERITY_OF } from '@/server/domain/findings/priority';
import type { ResolutionTime } from '@/server/domain/insights/insights';

export function TimeToResolution({ times }: { times: ResolutionTime[] }): ReactElement {
  const rows = times.map(({ priority, resolved, medianMs, p90Ms }) => ({
    name: `${priority} ${SEVERITY_OF[priority]}`,
    parts: [medianMs, p90Ms - medianMs],
    figures: [formatCount(resolved), formatDuration(medianMs), formatDuration(p90Ms)],
  }));
  return (
    <Section
      title="Time to resolution"
      description="From the first report until the fault was gone."
    >
      {rows.length === 0 ? (
        <NoFigures>No finding was resolved in this period.</NoFigures>
      ) : (
        <BarTable
          label="Time to resolution"
          nameTitle="Priority"
          columns={['Resolved', 'Median', 'p90']}
          series={[
            { label: 'Up to the median', colour: 1, texture: 'solid' },
            { label: 'to p90', colour: 1, texture: 'pale' },
          ]}
          rows={rows}
        />
      )}
    </Section>
  );
}
