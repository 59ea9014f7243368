import * as z from 'zod';
import { fileContent, ONE_CONTENT } from '@/server/api/inputs';
import {
  ATTACHMENT_KINDS,
  requireReportSize,
  type Attachment,
} from '@/server/domain/reviews/attachment';
import { decodeText } from '@/server/formats/decode-text';
import { isGzip } from '@/server/formats/packed-report';
import type { Uploads } from './lift-reports';

/** The bytes in `base64` may be gzipped. */
export const sentReport = fileContent
  .extend({ kind: z.enum(ATTACHMENT_KINDS), name: z.string().trim().min(1) })
  .refine(({ text, base64 }) => (text === undefined) !== (base64 === undefined), ONE_CONTENT);

type SentReport = z.infer<typeof sentReport>;

function attachmentOf(
  { kind, name, text, base64 = '' }: SentReport,
  uploads?: Uploads,
): Attachment {
  const upload = uploads?.get(text ?? base64);
  if (upload) {
    requireReportSize(kind, name, upload.bytes);
    return { kind, name, gzip: upload.gzip };
  }
  if (text !== undefined) return { kind, name, text };
  const bytes = Buffer.from(base64, 'base64');
  return isGzip(bytes) ? { kind, name, gzip: bytes } : { kind, name, text: decodeText(bytes) };
}

/** An order with its reports, whether they are in it or were lifted out on their way. */
export function withReports<Order extends { attachments?: SentReport[] }>(
  { attachments = [], ...order }: Order,
  uploads?: Uploads,
): Omit<Order, 'attachments'> & { attachments: Attachment[] } {
  return { ...order, attachments: attachments.map((sent) => attachmentOf(sent, uploads)) };
}
