import { showsGap, type Demonstration } from '@/server/domain/findings/demonstration';
import type { Objection } from '@/server/domain/runs/objections';
import type { GateName, TaskVerdict } from '@/server/domain/runs/proof';
import type { FixTask } from '@/server/fixers/fix-job';
import { onlyGrows, type Examined, type PatchedFile } from './examine';
import { passed, proving, type Showing } from './gate';
import { withTests } from './gate-tests';
import { raiseObjections, type Doubt } from './raise-objections';

/** The files of a broken test that the patch did more than add to. */
function editsToItsTests(
  { files }: Examined,
  shown: Demonstration | null | undefined,
): PatchedFile[] {
  const own = shown?.kind === 'broken_test' ? (shown.tests ?? []).map(({ file }) => file) : [];
  return files.filter((file) => own.includes(file.from) && !onlyGrows(file));
}

/** A test that shows a finding is not the fixer's to change, even if it came with the branch. */
export function editedAcceptanceTests(patch: Examined, known: Objection[]): Promise<Objection[]> {
  const doubts = patch.tasks.flatMap(({ id, finding }) =>
    editsToItsTests(patch, finding.demonstration)
      .filter(({ from }) => !known.some(({ file }) => file === from))
      .map(({ from: file }): Doubt => ({
        kind: 'changed_expectation',
        file,
        summary: `The patch changes ${file}, whose tests show ${id}.`,
      })),
  );
  return raiseObjections(patch, async () => doubts);
}

/** The tasks whose demonstration, untouched, now comes out as it should. */
export function acceptedTasks(patch: Examined, verdicts: TaskVerdict[]): FixTask[] {
  return patch.tasks.filter(({ id, finding: { demonstration } }) => {
    const isResolved = verdicts.some(
      ({ taskId, verdict }) => taskId === id && verdict === 'resolved',
    );
    const namesTests = demonstration && (demonstration.tests || showsGap(demonstration));
    return namesTests && isResolved && editsToItsTests(patch, demonstration).length === 0;
  });
}

/** Adds the accepted tasks to a gate's ruling on the other tasks, if it had any. */
export function withAccepted(
  name: GateName,
  { tasks, verdicts }: { tasks: FixTask[]; verdicts: TaskVerdict[] },
  others: Showing | null,
): Showing {
  const ids = tasks.map(({ id }) => id);
  const reasons = verdicts.flatMap(({ taskId, reason }) => (ids.includes(taskId) ? reason : []));
  const tests = tasks.flatMap(({ finding }) => finding.demonstration?.tests ?? []);
  const ruling = others ?? passed(name, '');
  const summary = [...reasons, ruling.gate.summary].filter(Boolean).join(' ');
  const turned = tests.map(
    ({ name: test, file }) =>
      ({ name: test, file, withoutFix: 'failed', withFix: 'passed' }) as const,
  );
  const summed = { ...ruling, gate: { ...ruling.gate, summary } };
  return proving(withTests(summed, [...turned, ...(ruling.gate.tests ?? [])]), [
    ...ids,
    ...(others?.proves ?? []),
  ]);
}
