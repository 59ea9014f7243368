import { posix } from 'node:path';
import { parse } from 'shell-quote';

/** A simple command of a setup line, with the state that the shell is in when it gets there. */
export interface Command {
  /** Shell text that brings that state about. */
  lead: string;
  /** From the repository's root, which is '.'. */
  folder: string;
  /** The Python environment that was activated, if any. */
  activated: string | null;
  words: string[];
}

/** `command` is null for text that only the shell can understand. */
export interface Part {
  line: string;
  command: Command | null;
}

// Quotes are closed, and nothing is left for the shell to expand or redirect.
const PLAIN = /^(?:[\w./=@:,+[\] \t-]|'[^'\n]*'|"[^"$`\\\n]*")+$/;
const ASSIGNMENT = /^(?:\w+=[\w./:,-]*\s+)+/;
const CHANGES_SHELL =
  /^(cd|\.|source|export|set|unset|eval|exec|exit|trap|umask|ulimit|alias|if|for|while|until|case|\w+=.*)$/;

export function isInside(path: string): boolean {
  return !/^(\/|\.\.(\/|$))/.test(posix.normalize(path));
}

function wordsOf(text: string): string[] {
  const words = PLAIN.test(text) ? parse(text) : [];
  return words.every((word) => typeof word === 'string') ? words : [];
}

/** Cuts `cd web && npm ci && npm run build` into lines that, run in turn, do the same. */
export function splitLine(line: string): Part[] {
  const pieces = line.split('&&');
  const parts: Part[] = [];
  let state: Omit<Command, 'words'> = { lead: '', folder: '.', activated: null };
  // After these, what runs no longer depends on the success of all that came before.
  if (/\|\||[;\n]|(?<![&>])&(?!&)/.test(line)) return [{ line, command: null }];
  for (const [index, piece] of pieces.entries()) {
    const text = piece.trim();
    const variables = ASSIGNMENT.exec(text)?.[0] ?? '';
    const words = wordsOf(text.slice(variables.length));
    const [first = '', target = ''] = words;
    const isMove = words.length === 2 && isInside(target) && index < pieces.length - 1;
    const lead = `${state.lead}${text} && `;
    if (isMove && first === 'cd') {
      state = { ...state, lead, folder: posix.join(state.folder, target, '.') };
    } else if (isMove && first === '.' && target.endsWith('/bin/activate')) {
      state = { ...state, lead, activated: target };
    } else if (words.length === 0 || CHANGES_SHELL.test(first)) {
      return [
        ...parts,
        { line: state.lead + pieces.slice(index).join('&&').trim(), command: null },
      ];
    } else {
      const own = variables ? `${state.lead}export ${variables}&& ` : state.lead;
      parts.push({ line: state.lead + text, command: { ...state, lead: own, words } });
    }
  }
  return parts;
}
