import type { Attachment } from '@/server/domain/reviews/attachment';
import { aside } from '@/server/platform/aside/aside';
import { readCoverage } from './coverage/read-coverage';
import { textIn } from './packed-report';
import { readSarif } from './sarif/read-sarif';
import { readTraces } from './traces/read-traces';

const READERS = { coverage: readCoverage, sarif: readSarif, traces: readTraces };

/** Rejects unless the report can be read. */
export const checkReport = aside('server/formats/check-report.aside.ts', (report: Attachment) => {
  READERS[report.kind](report.name, textIn(report));
  return {};
});
