export const ATTACHMENT_KINDS = ['coverage', 'traces', 'sarif'] as const;
export type AttachmentKind = (typeof ATTACHMENT_KINDS)[number];

/** A report handed to a review, stored with the run so that any worker can retry it. */
export interface Attachment {
  kind: AttachmentKind;
  name: string;
  text: string;
}
