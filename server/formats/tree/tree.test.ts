import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { ReviewDocument } from '@/server/domain/reviews/review-document';
import { sha256 } from '@/server/platform/hash';
import { hostileText, REFUND_REVIEW } from '@/testing/review-documents';
import { branchFiles } from './branch-files';
import { folderNamer } from './tree-paths';
import { indexEntry, writeIndex } from './write-index';

describe('branch folders', () => {
  it.each([
    ['Feat/Auth-System', 'feat-auth-system'],
    ['release/1.2', 'release-1.2'],
    ['fix/größe', 'fix-größe'],
    ['../../etc', '---..-etc'],
    ['..', '--'],
    ['.index', '-index'],
    ['review.schema.md', '_review.schema.md'],
    ['CON', '_con'],
    ['a\\b:c', 'a-b-c'],
  ])('%s is in %s', (branch, folder) => {
    expect(folderNamer([])(branch)).toBe(folder);
  });

  it('gives the later of two branches with one name a suffix', () => {
    const branches = ['feat/a-b', 'Feat-a/b'];
    expect(branches.map((branch) => folderNamer(branches)(branch))).toEqual([
      'feat-a-b',
      `feat-a-b-${sha256('Feat-a/b').slice(0, 8)}`,
    ]);
  });

  it('is always one safe name of its own', () => {
    const name = fc.oneof(
      hostileText,
      fc.string({ unit: 'grapheme', maxLength: 300, size: 'max' }),
    );
    fc.assert(
      fc.property(fc.uniqueArray(name, { maxLength: 6 }), (branches) => {
        const folders = branches.map((branch) => folderNamer(branches)(branch));
        expect(new Set(folders).size).toBe(branches.length);
        for (const folder of folders) {
          expect(folder).toMatch(/^[^./\\\s][^/\\\s]*$/);
          expect(Buffer.byteLength(folder)).toBeLessThan(256);
        }
      }),
      { seed: 7 },
    );
  });
});

describe("a branch's files", () => {
  const [first, second] = REFUND_REVIEW.findings;
  const merged_from = [{ finding: 'REVIEW-value-007/F-003', reason: 'The same race.' }];
  const tests: ReviewDocument = {
    ...REFUND_REVIEW,
    id: 'REVIEW-test-002',
    review_type: 'test',
    updated: '2026-03-03T00:00:00Z',
    findings: [
      {
        ...first!,
        priority: 'P1',
        title: 'Untested',
        generated_task: 'TASK-139',
        extra: { merged_from },
      },
      { ...second!, priority: 'P3' },
    ],
  };
  const earlier: ReviewDocument = { ...tests, id: 'REVIEW-test-001', status: 'superseded' };
  const files = branchFiles([earlier, REFUND_REVIEW, tests]);
  const json = (name: string) => JSON.parse(files.get(name)!);

  it('keeps both reviews of one commit, the current one under the plain name', () => {
    expect(files.get('REVIEW-test-9f3c2ab.md')).toContain('id: "REVIEW-test-002"');
    expect(files.get('REVIEW-test-9f3c2ab-001.md')).toContain('status: superseded');
    expect(branchFiles([tests, REFUND_REVIEW, earlier])).toEqual(files);
  });

  it('sums up the current reviews', () => {
    const task = { source_finding: 'F-001', confidence: 92 };
    expect(json('summary.json')).toEqual({
      branch: 'feat/refunds',
      commit: '9f3c2ab',
      generated: '2026-03-03T00:00:00Z',
      reviews: [
        { id: tests.id, type: 'test', findings_count: 2, p0_count: 0, p1_count: 1, p2_count: 0 },
        {
          id: 'REVIEW-value-007',
          type: 'value',
          findings_count: 2,
          p0_count: 1,
          p1_count: 0,
          p2_count: 1,
        },
      ],
      aggregated: {
        total_findings: 5,
        unique_findings: 4,
        merged_count: 1,
        p0_count: 1,
        p1_count: 1,
        p2_count: 1,
        p3_count: 1,
      },
      task_generation: {
        eligible_findings: 2,
        tasks_created: 2,
        tasks: [
          {
            ...task,
            task_id: 'TASK-140',
            source_review: 'REVIEW-value-007',
            priority: 'P0',
            title: first!.title,
          },
          {
            ...task,
            task_id: 'TASK-139',
            source_review: tests.id,
            priority: 'P1',
            title: 'Untested',
          },
        ],
      },
      files_affected: [
        { path: 'src/refund.ts', finding_count: 2, highest_priority: 'P0' },
        { path: 'src/fees.ts', finding_count: 2, highest_priority: 'P2' },
      ],
      deduplication_log: [
        {
          merged_into: 'REVIEW-test-002/F-001',
          merged_from: 'REVIEW-value-007/F-003',
          reason: 'The same race.',
        },
      ],
    });
  });

  it('gives tasks that share a file to one agent, in order', () => {
    const tasks = ['TASK-140', 'TASK-139'];
    expect(json('assignments.json')).toEqual({
      branch: 'feat/refunds',
      generated: '2026-03-03T00:00:00Z',
      assignments: { 'fix-agent-1': { domain: 'value, test', files: ['src/refund.ts'], tasks } },
      serialized: { 'src/refund.ts': { tasks, order: tasks, reason: expect.any(String) } },
      conflicts: [{ file: 'src/refund.ts', tasks, resolution: 'serialized' }],
      parallel_groups: [{ group: 1, tasks, can_start_immediately: true }],
      stats: { total_tasks: 2, total_files: 1, agents: 1, conflicts: 1 },
    });
  });
});

it('hashes files into folders, and folders into the root', () => {
  const contents = [
    indexEntry('b/x.md', Buffer.from('1\n2\n')),
    indexEntry('a.md', Buffer.from('1')),
  ];
  const folder = sha256(`${sha256('1\n2\n')} x.md\n`);
  const root = sha256(`${sha256('1')} a.md\n${folder} b\n`);
  expect(JSON.parse(writeIndex(contents, 'then'))).toEqual({
    version: '1.0.0',
    generated: 'then',
    root,
    files: {
      'a.md': { hash: sha256('1'), lines: 1 },
      'b/x.md': { hash: sha256('1\n2\n'), lines: 2 },
    },
    directories: {
      '.': { hash: root, files: ['a.md'], dirs: ['b'] },
      b: { hash: folder, files: ['x.md'], dirs: [] },
    },
  });
});
