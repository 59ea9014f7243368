import * as z from 'zod';
import type { TRIGGERS } from './settings/config';

export type Trigger = (typeof TRIGGERS)[number];

/** A run's trigger until its agent gives one. */
export const NO_TRIGGER = 'agent';

export const agentRefSchema = z.object({
  sessionId: z.string().min(1).max(200),
  /** Any folder of the checkout that the agent works in. */
  cwd: z.string().min(1),
});

/** The last call of a zen or pal code review, and the text of its result. */
const zenCallSchema = z.object({
  input: z.record(z.string(), z.unknown()),
  result: z.string(),
});

/** Where an agent's work starts, and where the settings that judge it are read. */
export const workStartSchema = z.object({
  base: z
    .string()
    .regex(/^[0-9a-f]{40,64}$/)
    .nullable(),
  settingsCommit: z.string().regex(/^[0-9a-f]{40,64}$/),
});

const hook = agentRefSchema.extend({ transcript: z.string().nullable() });

export const hookEventSchema = z.discriminatedUnion('kind', [
  hook.extend({ kind: z.literal('start') }),
  hook.extend({ kind: z.literal('prompt'), text: z.string() }),
  hook.extend({ kind: z.literal('zen_review'), call: zenCallSchema }),
  hook.extend({ kind: z.literal('task_completed'), subject: z.string() }),
  hook.extend({ kind: z.literal('stop'), lastMessage: z.string(), inBackground: z.boolean() }),
  hook.extend({ kind: z.literal('end'), prompted: z.boolean() }),
]);

export type AgentRef = z.infer<typeof agentRefSchema>;
export type ZenCall = z.infer<typeof zenCallSchema>;
export type WorkStart = z.infer<typeof workStartSchema>;
export type HookEvent = z.infer<typeof hookEventSchema>;
export type HookOf<Kind extends HookEvent['kind']> = Extract<HookEvent, { kind: Kind }>;

/** The events by which an agent says that it is done. */
export type FinishEvent = HookOf<'stop' | 'task_completed'>;

export type GateAnswer =
  | { kind: 'pass' }
  /** The agent may stop, and the person is told why that is no clean bill. */
  | { kind: 'notice'; text: string }
  | { kind: 'block'; text: string };

export type HookStep = GateAnswer | { kind: 'wait'; runId: string };
