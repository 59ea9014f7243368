import type { ReactElement } from 'react';
import { Field } from '@/components/ui/field';
import { ATTACHMENT_KINDS } from '@/server/domain/reviews/attachment';

const REPORTS = {
  coverage: { label: 'Coverage report', hint: 'LCOV, Istanbul, Cobertura, JaCoCo or Go' },
  traces: { label: 'MLflow traces', hint: 'An export in JSON' },
  sarif: { label: 'SARIF report', hint: 'From any other analyser' },
};

export function ReportFields(): ReactElement {
  return (
    <div className="grid gap-x-2 gap-y-4 sm:grid-cols-3">
      {ATTACHMENT_KINDS.map((kind) => (
        <Field key={kind} label={REPORTS[kind].label} hint={`Optional. ${REPORTS[kind].hint}.`}>
          <input
            type="file"
            multiple
            name={kind}
            className="w-full rounded-md text-xs text-muted file:mr-2 file:h-7 file:cursor-pointer file:rounded-md file:border file:border-line-strong file:bg-surface file:px-2 file:font-medium file:text-ink"
          />
        </Field>
      ))}
    </div>
  );
}
