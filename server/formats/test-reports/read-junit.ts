import { ReportError } from '@/server/formats/report-text';
import { walkXml, type XmlElement } from '@/server/formats/walk-xml';
import type { ReportedTest } from './reported-test';

const FAILURES = new Set(['failure', 'error']);
// Surefire's record of a try that failed before one that passed.
const FLAKES = new Set(['flakyFailure', 'flakyError']);

function startTest({ attributes }: XmlElement, parents: XmlElement[]): ReportedTest {
  const suite = parents.findLast(({ name }) => name === 'testsuite')?.attributes;
  const isSkipped = /^(skipped|disabled|notrun)$/.test(attributes.status ?? '');
  return {
    runner: 'junit',
    name: attributes.name ?? '',
    status: isSkipped ? 'skipped' : 'passed',
    file: attributes.file ?? suite?.file,
    unit: attributes.classname || suite?.name,
  };
}

function addOutcome(test: ReportedTest, { name, attributes }: XmlElement): void {
  if (FAILURES.has(name)) {
    test.status = 'failed';
    test.message ??= attributes.message;
    // How Surefire reports a class that could not be set up, and pytest a file it cannot import.
    if (test.name === '' || attributes.message === 'collection failure') test.unloaded = true;
  } else if (name === 'skipped' && test.status !== 'failed') test.status = 'skipped';
  else if (FLAKES.has(name)) test.flaky = true;
}

/** JUnit XML, as Surefire, Gradle, pytest, Mocha, PHPUnit and others write it. */
export function readJunit(xml: string): ReportedTest[] {
  const tests = new Map<XmlElement | undefined, ReportedTest>();
  walkXml(xml, {
    element(element, parents) {
      const root = (parents[0] ?? element).name;
      if (root !== 'testsuites' && root !== 'testsuite') {
        throw new ReportError(`it is XML, but <${root}> does not start a JUnit report`);
      }
      const test = tests.get(parents.at(-1));
      if (test) addOutcome(test, element);
      else if (element.name === 'testcase') tests.set(element, startTest(element, parents));
    },
    text(text, parents) {
      const test = tests.get(parents.at(-2));
      if (!test || !FAILURES.has(parents.at(-1)?.name ?? '') || text.trim() === '') return;
      const { message = '' } = test;
      test.message = text.includes(message) ? text : `${message}\n${text}`;
    },
  });
  return [...tests.values()];
}
