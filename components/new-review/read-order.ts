import type { Inputs } from '@/components/api/trpc';
import { readBase64 } from '@/components/ui/read-base64';
import { ATTACHMENT_KINDS } from '@/server/domain/reviews/attachment';
import { REVIEW_TYPES } from '@/server/domain/reviews/review-type';

type Order = Inputs['runs']['start'];

function textOf(form: FormData, name: string): string | undefined {
  const value = form.get(name);
  return (typeof value === 'string' && value.trim()) || undefined;
}

function readAttachments(form: FormData): Promise<Order['attachments']> {
  return Promise.all(
    ATTACHMENT_KINDS.flatMap((kind) =>
      form
        .getAll(kind)
        .filter((file): file is File => file instanceof File && file.name !== '')
        .map(async (file) => ({ kind, name: file.name, base64: await readBase64(file) })),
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
