import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { releasedText } from './recording';
import { findBreaks } from './surface/find-breaks';
import { PARTS } from './surface/parts';

it.each(PARTS)(
  'keeps the released $name',
  async ({ name, direction, read }) => {
    const released = parse(releasedText(`surface/${name}.yaml`), { maxAliasCount: -1 });
    expect(findBreaks(released, await read(), direction)).toEqual([]);
  },
  300_000,
);
