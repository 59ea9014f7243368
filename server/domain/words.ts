/** Keeps the start of a long text, and says that it did. */
export function bounded(text: string, characters: number): string {
  if (text.length <= characters) return text;
  // Half a surrogate pair would make a request invalid JSON to the provider.
  const kept = text.slice(0, characters).replace(/[\uD800-\uDBFF]$/, '');
  return `${kept} [${count(text.length - kept.length, 'more character')} not shown]`;
}

/** "1 file", "3 files". */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount.toLocaleString('en-US')} ${amount === 1 ? singular : plural}`;
}

/** Spells out characters that would hide or reorder part of a command. Line breaks stay. */
export function revealed(text: string): string {
  return text.replace(/(?!\n)\p{C}/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`);
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 7);
}

// Made once: localeCompare with options makes a collator for every comparison.
const NUMERIC_ORDER = new Intl.Collator('en', { numeric: true });

/** TASK-999 comes before TASK-1000. */
export function compareNumbered(a: string, b: string): number {
  return NUMERIC_ORDER.compare(a, b);
}

export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}

/** "a, b and c". */
export function listed(items: string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}

/** The fence is longer than any inside, so quoted text cannot end it. */
export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}
