import { expect, it } from 'vitest';
import type { Priority } from '@/server/domain/findings/priority';
import { DEFAULT_CONFIG } from './config';
import { suggestThreshold } from './suggest-threshold';

function at(confidence: number, accepted: number, dismissed: number, priority: Priority = 'P1') {
  return { priority, confidence, findings: accepted + dismissed + 10, accepted, dismissed };
}

const advise = (...groups: ReturnType<typeof at>[]) => suggestThreshold(groups, DEFAULT_CONFIG);

it('needs thirty decisions on findings that could block', () => {
  expect(advise(at(82, 0, 9), at(95, 20, 0), at(85, 0, 50, 'P2'))).toEqual({
    kind: 'too_few',
    decisions: 29,
  });
});

it('rises just past a band that people dismiss', () => {
  expect(advise(at(82, 0, 7), at(95, 22, 1))).toEqual({
    kind: 'move',
    decisions: 30,
    mistakes: 8,
    to: 83,
    mistakesThere: 1,
  });
});

it('stays when the band could be chance: six of six is 1 in 64', () => {
  expect(advise(at(82, 0, 6), at(95, 24, 0))).toEqual({ kind: 'keep', decisions: 30, mistakes: 6 });
});

it('falls to take in findings that people made tasks of', () => {
  expect(advise(at(50, 0, 5), at(70, 12, 1), at(90, 20, 0))).toEqual({
    kind: 'move',
    decisions: 38,
    mistakes: 12,
    to: 70,
    mistakesThere: 1,
  });
});

it('stays when today is already best', () => {
  expect(advise(at(60, 0, 20), at(90, 20, 2))).toEqual({
    kind: 'keep',
    decisions: 42,
    mistakes: 2,
  });
});

it('tells a small edge from a real one among many decisions', () => {
  expect(advise(at(85, 5000, 5100)).kind).toBe('keep');
  expect(advise(at(85, 5000, 5400)).kind).toBe('move');
});
