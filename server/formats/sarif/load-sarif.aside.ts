import type { ReportFile } from '@/server/domain/reviews/attachment';
import { textIn } from '@/server/formats/packed-report';
import { aside } from '@/server/platform/aside/aside';
import { readSarifLog } from './read-sarif';

export const loadSarif = aside('server/formats/sarif/load-sarif.aside.ts', (report: ReportFile) =>
  readSarifLog(report.name, textIn(report)),
);
