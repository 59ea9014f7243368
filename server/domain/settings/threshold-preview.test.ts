import { expect, it } from 'vitest';
import { DEFAULT_CONFIG } from './config';
import { previewThresholds, type FindingGroup } from './threshold-preview';

const NONE = { findings: 0, accepted: 0, dismissed: 0 };
const groups: FindingGroup[] = [
  { priority: 'P0', confidence: 70, findings: 14, accepted: 1, dismissed: 9 },
  { priority: 'P1', confidence: 80, findings: 5, accepted: 4, dismissed: 0 },
  { priority: 'P2', confidence: 90, findings: 3, accepted: 0, dismissed: 1 },
  { priority: 'P3', confidence: 95, findings: 2, accepted: 0, dismissed: 0 },
].map((group) => ({ ...group, isArgued: false, own: {} }));

it('tells apart what starts and what stops blocking when two thresholds move', () => {
  const after = {
    severity_threshold: 'high',
    fix_threshold: 'critical',
    confidence_threshold: 70,
  } as const;
  expect(previewThresholds(groups, DEFAULT_CONFIG, after)).toEqual({
    stored: 24,
    underOwn: 0,
    blockingBefore: 5,
    blockingAfter: 14,
    startBlocking: { findings: 14, accepted: 1, dismissed: 9 },
    stopBlocking: { findings: 5, accepted: 4, dismissed: 0 },
    revealed: NONE,
    folded: { findings: 3, accepted: 0, dismissed: 1 },
  });
});

it('reveals a finding that blocks, even below the reported severity', () => {
  const after = { ...DEFAULT_CONFIG, fix_threshold: 'low' } as const;
  expect(previewThresholds(groups, DEFAULT_CONFIG, after)).toEqual({
    stored: 24,
    underOwn: 0,
    blockingBefore: 5,
    blockingAfter: 10,
    startBlocking: { findings: 5, accepted: 0, dismissed: 1 },
    stopBlocking: NONE,
    revealed: { findings: 2, accepted: 0, dismissed: 0 },
    folded: NONE,
  });
});

it('moves only the thresholds that a repository inherits, and blocks no opinion where none may', () => {
  const sure = { ...NONE, priority: 'P1', confidence: 85, isArgued: false } as const;
  const mixed: FindingGroup[] = [
    { ...sure, findings: 4, own: {} },
    { ...sure, findings: 3, own: { confidence_threshold: 80 } },
    { ...sure, findings: 20, own: { block_only_shown: true }, isArgued: true },
  ];
  const fewerUnder = (change) =>
    previewThresholds(mixed, DEFAULT_CONFIG, { ...DEFAULT_CONFIG, ...change }).stopBlocking
      .findings;

  expect(fewerUnder({ confidence_threshold: 90 })).toBe(4);
  expect(fewerUnder({ fix_threshold: 'critical' })).toBe(7);
});
