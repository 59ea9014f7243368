import * as z from 'zod';

export const MOST_SAVED_ANSWERS = 5000;
export const SAVED_ANSWERS_BYTES = 16 * 2 ** 20;

/** A model's answer on its way to another data folder. Its shape admits no result of a check. */
export const savedAnswerSchema = z.object({
  key: z.string().regex(/^[0-9a-f]{64}$/),
  answeredAt: z.iso.datetime(),
  entry: z.strictObject({
    value: z.unknown(),
    filesRead: z.array(z.string()),
    dependencies: z.array(z.unknown()),
  }),
});

export const savedAnswersSchema = z.array(savedAnswerSchema).max(MOST_SAVED_ANSWERS);

export type SavedAnswer = z.infer<typeof savedAnswerSchema>;
