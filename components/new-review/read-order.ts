import type { Inputs } from '@/components/api/trpc';
import { readBase64 } from '@/components/ui/read-base64';
import {
  ATTACHMENT_KINDS,
  LARGE_REPORT_BYTES,
  requireReportSize,
  type AttachmentKind,
} from '@/server/domain/reviews/attachment';
import { REVIEW_TYPES } from '@/server/domain/reviews/review-type';

type Order = Inputs['runs']['start'];

function textOf(form: FormData, name: string): string | undefined {
  const value = form.get(name);
  return (typeof value === 'string' && value.trim()) || undefined;
}

async function readReport(kind: AttachmentKind, file: File): Promise<string> {
  requireReportSize(kind, file.name, file.size);
  if (file.size <= LARGE_REPORT_BYTES) return readBase64(file);
  const gzip = file.stream().pipeThrough(new CompressionStream('gzip'));
  return readBase64(await new Response(gzip).blob());
}

function readAttachments(form: FormData): Promise<Order['attachments']> {
  return Promise.all(
    ATTACHMENT_KINDS.flatMap((kind) =>
      form
        .getAll(kind)
        .filter((file): file is File => file instanceof File && file.name !== '')
        .map(async (file) => ({ kind, name: file.name, base64: await readReport(kind, file) })),
    ),
  );
}

export async function readOrder(source: string, form: FormData): Promise<Order> {
  const reviewers = REVIEW_TYPES.filter((type) => form.getAll('reviewers').includes(type));
  if (reviewers.length === 0) throw new Error('Choose at least one reviewer.');
  return {
    source,
    reviewers,
    head: textOf(form, 'head'),
    base: textOf(form, 'base'),
    uncommitted: form.has('uncommitted'),
    intent: textOf(form, 'intent'),
    attachments: await readAttachments(form),
  };
}
