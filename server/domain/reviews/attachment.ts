import { FixpointError } from '@/server/domain/errors';

export const ATTACHMENT_KINDS = ['coverage', 'traces', 'sarif'] as const;
export type AttachmentKind = (typeof ATTACHMENT_KINDS)[number];

/** A report that may be large stays gzipped until the moment that it is parsed. */
export type ReportFile = { name: string } & ({ text: string } | { gzip: Uint8Array });

/** A report handed to a review, stored with the run so that any worker can retry it. */
export type Attachment = ReportFile & { kind: AttachmentKind };

export const MOST_REPORT_BYTES = { coverage: 100e6, sarif: 100e6, traces: 200 * 2 ** 20 };

/** Above this size, a client gzips a report before it sends it. */
export const LARGE_REPORT_BYTES = 1e6;

export function requireReportSize(kind: AttachmentKind, name: string, bytes: number): void {
  if (bytes <= MOST_REPORT_BYTES[kind]) return;
  const [megabyte, remedy] =
    kind === 'traces'
      ? [2 ** 20, 'Export fewer traces.']
      : [1e6, 'Make one for only the packages that changed.'];
  const [has, most] = [Math.ceil(bytes / megabyte), MOST_REPORT_BYTES[kind] / megabyte];
  throw new FixpointError(
    'bad_input',
    `${name} has ${has} MB, and a report may have ${most}. ${remedy}`,
  );
}
