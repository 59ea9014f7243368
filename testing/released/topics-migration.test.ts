import { describe, expect, it } from 'vitest';
import { asLead } from '@/testing/topics';
import { RUNS } from './names';
import { useReleased, WAYS_IN } from './open-released';

describe.each(WAYS_IN)('runs that the release stored, from a %s', (way) => {
  const released = useReleased(way);

  async function topicOf(runId: string) {
    const { topic } = await released.api.runs.get({ runId });
    return released.api.browse.topic({ id: topic.id });
  }

  it('join the topics of their branches, with a verdict each', async () => {
    const names = [
      'thirdPush',
      'otherBranch',
      'applied',
      'waived',
      'cancelled',
      'failed',
      'gated',
    ] as const;
    const topics = await Promise.all(names.map((name) => topicOf(RUNS[name])));
    expect(topics.map(({ runId }) => runId)).toEqual(names.map((name) => RUNS[name]));
    expect(topics.map(({ verdict }) => verdict.kind)).toEqual([
      'blocked',
      'green',
      'green',
      'green',
      'blocked',
      'blocked',
      'blocked',
    ]);
    expect(topics[3]!.verdict.waived.P0).toBe(1);
    expect(
      topics[0]!.runs.map(({ id, changes }) => [
        id,
        changes.filter(({ change }) => change !== 'new').map(({ change }) => change),
      ]),
    ).toEqual([
      [RUNS.thirdPush, ['regressed']],
      [RUNS.secondPush, ['resolved', 'resolved']],
      [RUNS.firstPush, []],
    ]);
  });

  it('keep what people decided through the next review, where it can be undone', async () => {
    released.shop.git('stash', '--include-untracked');
    const { findings } = await asLead(released.app).review(released.shop, { head: 'feat/pay' });
    expect(
      Object.fromEntries(findings.map((f) => [f.file, [f.status, f.priority, f.taskByHand]])),
    ).toEqual({
      'src/agent.js': ['open', 'P0', false],
      'src/parse.js': ['dismissed', 'P0', false],
      'src/save.js': ['open', 'P0', false],
      'src/load.js': ['open', 'P2', true],
    });
    const decisions = (await topicOf(RUNS.thirdPush)).findings.flatMap((finding) =>
      finding.decisions.map(({ id }) => id),
    );
    await released.api.findings.undo({ decisions });
    expect((await topicOf(RUNS.thirdPush)).verdict.blocking).toEqual({
      P0: 2,
      P1: 0,
      P2: 0,
      P3: 0,
    });
    expect((await released.api.runs.get({ runId: RUNS.otherBranch })).run.state).toBe(
      'awaiting_approval',
    );
  });

  it('get back the P0 that a later review of main had dropped', async () => {
    expect(await topicOf(RUNS.secondOnMain)).toMatchObject({
      verdict: { kind: 'blocked' },
      findings: [{ file: 'src/legacy.js' }],
    });
    const { rows } = await released.api.runs.list({ branch: 'main' });
    expect(rows[0]).toMatchObject({ state: 'complete', blocking: { P0: 1 } });
    const { run, tasks } = await asLead(released.app).review(released.shop, { head: 'main' });
    expect([run.state, tasks.map(({ finding }) => finding.file)]).toEqual([
      'awaiting_approval',
      ['src/legacy.js'],
    ]);
  });

  it('go on in the detached checkout that was reviewed last', async () => {
    const topic = await topicOf(RUNS.detached);
    released.shop.git('checkout', '--quiet', '--detach', 'spike');
    const { run } = await asLead(released.app).review(released.shop, { reviewers: ['test'] });
    expect([topic.checkout, run.topicId, run.state]).toEqual([
      released.shop.path,
      topic.id,
      'awaiting_approval',
    ]);
  });
});
