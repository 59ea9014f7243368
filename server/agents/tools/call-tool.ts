import * as z from 'zod';
import type { Tool } from '@/server/agents/model';
import { FixpointError } from '@/server/domain/errors';
import type { JsonSchema, ToolCall, ToolResult } from '@/server/models/chat';

const LONGEST_SUBJECT = 120;

/** Such as "read_file src/a.ts". Only the first input is shown: the others may be whole files. */
export function describeCall({ name, input }: ToolCall): string {
  const fields = z.record(z.string(), z.unknown()).safeParse(input).data ?? {};
  const subject = fields.path ?? fields.pattern ?? fields.folder;
  return typeof subject === 'string' ? `${name} ${subject.slice(0, LONGEST_SUBJECT)}` : name;
}

export async function runTool(tools: Tool[], { id, name, input }: ToolCall): Promise<ToolResult> {
  const tool = tools.find((candidate) => candidate.name === name);
  if (!tool) {
    const names = tools.map((candidate) => candidate.name).join(', ');
    return { id, text: `There is no tool named ${name}. Use one of: ${names}.`, isError: true };
  }
  const parsed = tool.input.safeParse(input);
  if (!parsed.success) return { id, text: z.prettifyError(parsed.error), isError: true };
  try {
    return { id, text: (await tool.run(parsed.data)) || '(no output)', isError: false };
  } catch (error) {
    if (error instanceof FixpointError) return { id, text: error.message, isError: true };
    throw error;
  }
}

export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io: 'input' });
  return rest;
}
