import * as z from 'zod';
import type { Tool } from '@/server/agents/model';
import { linesOf } from '@/server/code/line-edits';
import { toLf, withLineEndsOf } from '@/server/code/line-ends';
import { FixpointError } from '@/server/domain/errors';
import { count } from '@/server/domain/words';
import { withoutMark } from '@/server/git/files/editable-text';
import { MODES } from '@/server/git/files/tree-entries';
import type { Draft } from '@/server/git/patches/draft';

const path = z.string().describe('Relative to the root of the repository.');

function mistake(message: string): FixpointError {
  return new FixpointError('bad_input', message);
}

function tool<Input>(definition: Tool<Input>): Tool<Input> {
  return definition;
}

const OUT_OF_REACH: Record<string, string> = {
  [MODES.submodule]: 'a submodule',
  [MODES.symlink]: 'a symbolic link',
};

async function checked(draft: Draft, given: string): Promise<string> {
  const tidy = given.replace(/^(\.\/)+/, '');
  const isBad = tidy.split('/').some((part) => /^(\.{0,2}|\.git)$|\p{Cc}/iu.test(part));
  if (isBad) throw mistake(`${given} is not a path inside the repository.`);
  const entry = await draft.nearest(tidy);
  const what = entry && OUT_OF_REACH[entry.mode];
  if (what) throw mistake(`${entry.path} is ${what}, which a fix may not change.`);
  return tidy;
}

/** A model writes `\n`, whatever the file uses. */
async function change(draft: Draft, file: string, edit: (text: string) => string): Promise<string> {
  if ((await draft.snapshot.read(file)) === null) throw mistake(`${file} is not a text file here.`);
  const isChanged = await draft.edit(file, (text) => withLineEndsOf(text, edit(toLf(text))));
  return isChanged ? `Changed ${file}.` : `That leaves ${file} as it was.`;
}

function replaceOnce(text: string, oldText: string, newText: string): string {
  const parts = text.split(text.includes(oldText) ? oldText : toLf(withoutMark(oldText)));
  if (parts.length === 2) return parts.join(newText);
  throw mistake(
    `old_text occurs ${count(parts.length - 1, 'time')}; it must occur once. ` +
      'Read the file again and quote more of it, or use replace_lines.',
  );
}

function replaceLines(text: string, first: number, last: number, newText: string): string {
  const lines = linesOf(text);
  if (first < 1 || last < first || last > lines.length) {
    throw mistake(`Lines ${first} to ${last} are not among the file's ${lines.length}.`);
  }
  const whole = newText === '' || newText.endsWith('\n') ? newText : `${newText}\n`;
  return lines.toSpliced(first - 1, last - first + 1, whole).join('');
}

async function create(draft: Draft, file: string, content: string): Promise<string> {
  const paths = [...(await draft.snapshot.files()).keys()];
  if (paths.includes(file)) return change(draft, file, () => content);
  const clash = paths.find((other) => other.startsWith(`${file}/`) || file.startsWith(`${other}/`));
  if (clash) throw mistake(`${file} cannot be a file, because ${clash} is one.`);
  await draft.write(file, Buffer.from(content));
  return `Created ${file}.`;
}

export function editTools(draft: Draft): Tool[] {
  return [
    tool({
      name: 'edit_file',
      description: 'Replaces a piece of text that occurs exactly once in a file.',
      input: z.object({ path, old_text: z.string().min(1), new_text: z.string() }),
      run: async (input) =>
        change(draft, await checked(draft, input.path), (text) =>
          replaceOnce(text, input.old_text, input.new_text),
        ),
    }),
    tool({
      name: 'replace_lines',
      description: 'Replaces whole lines, both ends included. For lines that hold a masked secret.',
      input: z.object({ path, start_line: z.int(), end_line: z.int(), new_text: z.string() }),
      run: async (input) =>
        change(draft, await checked(draft, input.path), (text) =>
          replaceLines(text, input.start_line, input.end_line, input.new_text),
        ),
    }),
    tool({
      name: 'write_file',
      description: 'Creates a file, or replaces all of one.',
      input: z.object({ path, content: z.string() }),
      run: async (input) => create(draft, await checked(draft, input.path), input.content),
    }),
    tool({
      name: 'delete_file',
      description: 'Deletes a file.',
      input: z.object({ path }),
      async run(input) {
        const file = await checked(draft, input.path);
        if (!(await draft.snapshot.files()).has(file)) throw mistake(`There is no file ${file}.`);
        await draft.write(file, null);
        return `Deleted ${file}.`;
      },
    }),
  ];
}
