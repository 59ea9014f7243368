import type * as z from 'zod';
import type { Usage } from '@/server/domain/runs/usage';
import type { Parsed } from '@/server/models/parse-answer';

export interface Tool<Input = unknown> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  /** It has a time limit of its own, and its time does not count against `timeout_seconds`. */
  hasOwnLimit?: true;
  /** A FixpointError thrown here goes back to the model as the tool's error. */
  run(input: Input): Promise<string>;
}

export interface Conversation<Answer> {
  system: string;
  /** Text shared by many calls, sent first so that the provider can cache it. */
  context?: string;
  prompt: string;
  tools: Tool[];
  answer: z.ZodType<Answer>;
  /** The schema shown to the model, where `answer` forgives more than it should ask for. */
  asked?: z.ZodType;
  /** Checks a corrected answer against the unusable one before it, so that nothing is lost. */
  reconcile?: (unusable: string, corrected: Answer) => Parsed<Answer>;
  signal: AbortSignal;
  onActivity?: (text: string) => void;
  onUsage?: (usage: Usage) => void;
}

export interface Model {
  /** As the configuration names it. */
  id: string;
  /**
   * Runs the tool loop to a validated answer, within `timeout_seconds` and the run's budget.
   * Anything short of that rejects with a FixpointError.
   */
  converse<Answer>(conversation: Conversation<Answer>): Promise<Answer>;
}

export interface Models {
  /**
   * The configured models for a role. Empty when no key at all is set; throws when a key is set
   * but one of the listed models cannot be reached.
   */
  for(role: 'review' | 'fix'): Model[];
}
