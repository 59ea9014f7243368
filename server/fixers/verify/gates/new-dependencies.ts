import { isFixture } from '@/server/code/tests/test-paths';
import { escapeRegExp, listed } from '@/server/domain/words';
import { dependenciesIn } from '@/server/formats/dependencies';
import { tasksOn, type Examined, type PatchedFile } from './examine';
import type { Doubt } from './raise-objections';
import { asksFor, namesFile } from './requests';

export function changedDependencies({ from, path, before, after }: PatchedFile): {
  added: string[];
  changed: string[];
} {
  const was = dependenciesIn(from, before ?? '');
  const is = isFixture(path) ? null : dependenciesIn(path, after ?? '');
  const names = [...(is?.keys() ?? [])].filter((name) => was?.get(name) !== is?.get(name));
  return {
    added: names.filter((name) => !was?.has(name)),
    changed: names.filter((name) => was?.has(name)),
  };
}

export function newDependencies(patch: Examined): Doubt[] {
  const isUnasked = (name: string): boolean =>
    !asksFor(
      patch,
      new RegExp(
        String.raw`\b(add|use|install|upgrade|bump)\b.*(?<![\w-])${escapeRegExp(name)}(?![\w-])`,
        'i',
      ),
    );
  return patch.files.flatMap((file) => {
    const { path } = file;
    if (namesFile(patch, path)) return [];
    const { added, changed } = changedDependencies(file);
    // A finding on a manifest is mended by asking for another version.
    const moved = tasksOn(patch, file.from).length > 0 ? [] : changed;
    const doubt = (names: string[], verb: string): Doubt[] => {
      const summary = `${path} ${verb} ${listed(names)}.`;
      const quote = names.join('\n');
      return names.length > 0 ? [{ kind: 'new_dependency', file: path, summary, quote }] : [];
    };
    return [
      ...doubt(added.filter(isUnasked), 'adds a dependency on'),
      ...doubt(moved.filter(isUnasked), 'changes its dependency on'),
    ];
  });
}
