import type { Inputs } from '@/components/api/trpc';
import { readTextFile } from '@/components/ui/read-text-file';
import { ATTACHMENT_KINDS, type Attachment } from '@/server/domain/reviews/attachment';
import { REVIEW_TYPES } from '@/server/domain/reviews/review-type';

function textOf(form: FormData, name: string): string | undefined {
  const value = form.get(name);
  return (typeof value === 'string' && value.trim()) || undefined;
}

function readAttachments(form: FormData): Promise<Attachment[]> {
  return Promise.all(
    ATTACHMENT_KINDS.flatMap((kind) =>
      form
        .getAll(kind)
        .filter((file): file is File => file instanceof File && file.name !== '')
        .map(async (file) => ({ kind, name: file.name, text: await readTextFile(file) })),
    ),
  );
}

export async function readOrder(source: string, form: FormData): Promise<Inputs['runs']['start']> {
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
