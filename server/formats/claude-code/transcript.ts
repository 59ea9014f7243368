import { fieldsOf, listOf, parseFields, textOf } from '@/server/formats/loose-json';

/** What a stretch of Claude Code's transcript shows of the agent's doings. */
export interface Doings {
  /** False where the agent does not appear in it, so that it shows nothing either way. */
  isRecorded: boolean;
  /** The files that it edited, and the folders in which it ran commands. */
  paths: string[];
  commands: string[];
  plan: string | null;
}

const EDITING_TOOLS = ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'];

/** Tool results fill most of a transcript, and are not worth parsing. */
const OF_INTEREST = /"type":\s*"assistant"|"toolUseResult":\s*\{"plan"/;

export async function readDoings(lines: AsyncIterable<string>): Promise<Doings> {
  const doings: Doings = { isRecorded: false, paths: [], commands: [], plan: null };
  for await (const line of lines) {
    const entry = OF_INTEREST.test(line) ? parseFields(line) : null;
    if (!entry) continue;
    doings.isRecorded = true;
    // The user may edit a plan as they approve it.
    doings.plan = textOf(fieldsOf(entry.toolUseResult).plan) || doings.plan;
    for (const block of listOf(fieldsOf(entry.message).content).map(fieldsOf)) {
      const [tool, input] = [textOf(block.name), fieldsOf(block.input)];
      if (tool === 'ExitPlanMode') doings.plan = textOf(input.plan) || doings.plan;
      if (EDITING_TOOLS.includes(tool))
        doings.paths.push(textOf(input.file_path ?? input.notebook_path));
      if (tool !== 'Bash') continue;
      doings.paths.push(textOf(entry.cwd));
      doings.commands.push(textOf(input.command));
    }
  }
  return { ...doings, paths: [...new Set(doings.paths.filter(Boolean))] };
}
