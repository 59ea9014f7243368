import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ReportError } from '@/server/formats/report-text';
import { readCargoOutput } from './read-cargo-output';
import { readGoEvents } from './read-go-events';
import { readHookReport } from './read-hook-report';
import { readJunit } from './read-junit';
import type { ReportedTest } from './reported-test';

const outcomes = (tests: ReportedTest[]) => tests.map(({ name, status }) => [name, status]);
const anyStatus = fc.constantFrom('passed', 'failed', 'skipped' as const);
const suiteOf = (name: fc.Arbitrary<string>) =>
  fc.uniqueArray(fc.tuple(name, anyStatus), { selector: ([first]) => first });

describe('JUnit XML', () => {
  it('is read through nested suites, with errors, flakes and skips', () => {
    const xml = `<?xml version="1.0"?><testsuites><testsuite name="outer">
      <testsuite name="inner" file="a.php">
        <testcase name="errs"><error message="Boom"><![CDATA[at a.php:3]]></error></testcase>
      </testsuite>
      <testcase classname="B" name="flakes"><flakyFailure message="Once"/><system-out>x</system-out></testcase>
      <testcase name="off" status="disabled"/>
    </testsuite></testsuites>`;
    const runner = 'junit';
    expect(readJunit(xml)).toEqual([
      {
        runner,
        unit: 'inner',
        file: 'a.php',
        name: 'errs',
        status: 'failed',
        message: 'Boom\nat a.php:3',
      },
      { runner, unit: 'B', name: 'flakes', status: 'passed', flaky: true },
      { runner, unit: 'outer', name: 'off', status: 'skipped' },
    ]);
  });

  it.each(['', '<html/>', '<testsuite><testcase', '<!DOCTYPE a [<!ENTITY b "c">]><testsuite/>'])(
    'refuses %j',
    (xml) => expect(() => readJunit(xml)).toThrow(ReportError),
  );

  it('gives back any suite', () => {
    const children = { passed: '', failed: '<failure/>', skipped: '<skipped/>' };
    const escape = (text: string) => text.replace(/[&<"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
    fc.assert(
      fc.property(suiteOf(fc.string()), (suite) => {
        const cases = suite.map(
          ([name, status]) => `<testcase name="${escape(name)}">${children[status]}</testcase>`,
        );
        expect(outcomes(readJunit(`<testsuite>${cases.join('')}</testsuite>`))).toEqual(suite);
      }),
    );
  });
});

describe('the events of go test', () => {
  const events = (...list: object[]) =>
    list.map((event) => JSON.stringify({ Package: 'p', ...event })).join('\n');

  it('blame the test that never ended, and one that failed in any round', () => {
    const text = events(
      { Action: 'fail', Test: 'TestTwice' },
      { Action: 'pass', Test: 'TestTwice' },
      { Action: 'output', Test: 'TestHangs', Output: 'panic: test timed out\n' },
      { Action: 'fail' },
    );
    expect(readGoEvents(text)).toEqual([
      { runner: 'go', unit: 'p', name: 'TestTwice', status: 'failed', message: '' },
      {
        runner: 'go',
        unit: 'p',
        name: 'TestHangs',
        status: 'failed',
        message: 'panic: test timed out\n',
      },
    ]);
  });

  it('show a package that an older Go could not build', () => {
    const message = 'FAIL\tp [build failed]';
    expect(readGoEvents(`${message}\n`)).toEqual([
      { runner: 'go', unit: 'p', name: '', status: 'failed', message, unloaded: true },
    ]);
  });

  it('give back any suite, whatever its tests print', () => {
    const actions = { passed: 'pass', failed: 'fail', skipped: 'skip' };
    fc.assert(
      fc.property(suiteOf(fc.string({ minLength: 1 })), fc.string(), (suite, Output) => {
        const started = suite.map(([Test]) => ({ Action: 'output', Test, Output }));
        const ended = suite
          .toReversed()
          .map(([Test, status]) => ({ Action: actions[status], Test }));
        expect(outcomes(readGoEvents(`${Output}\n${events(...started, ...ended)}`))).toEqual(suite);
      }),
    );
  });
});

describe('the output of cargo test', () => {
  const RUNNING =
    '     Running tests/it.rs (target/debug/deps/it-0123456789abcdef)\n\nrunning 2 tests\n';

  it('is read where tests print between their name and their verdict', () => {
    const text = `${RUNNING}test a ... hello\nok\ntest b - should panic ... no newlineFAILED\n\nfailures:\n\nfailures:\n    b\n\ntest result: FAILED.\n`;
    expect(outcomes(readCargoOutput(text))).toEqual([
      ['a', 'passed'],
      ['b', 'failed'],
    ]);
  });

  it('shows a program that crashed, and goes on to the next', () => {
    const message = "process didn't exit successfully: `it` (signal: 6, SIGABRT)";
    const text = `${RUNNING}error: test failed\n\nCaused by:\n  ${message}\n${RUNNING}test a ... ok\n`;
    const place = { runner: 'cargo', file: 'tests/it.rs', unit: 'it' };
    expect(readCargoOutput(text)).toEqual([
      { ...place, name: '', status: 'failed', message, unloaded: true },
      { ...place, name: 'a', status: 'passed' },
    ]);
  });

  it('gives back any suite, though its failures print results of their own', () => {
    const verdicts = { passed: 'ok', failed: 'FAILED', skipped: 'ignored, slow' };
    fc.assert(
      fc.property(suiteOf(fc.stringMatching(/^[a-z]{1,6}(::[a-z]{1,6})?$/)), (suite) => {
        const failures = suite.filter(([, status]) => status === 'failed').map(([name]) => name);
        const text = [
          RUNNING,
          ...suite.map(([name, status]) => `test ${name} ... ${verdicts[status]}`),
          'failures:',
          ...failures.map((name) => `---- ${name} stdout ----\n${RUNNING}test INNER ... ok`),
          'failures:',
          ...failures.map((name) => `    ${name}`),
          'test result: FAILED.',
        ].join('\n');
        expect(new Set(outcomes(readCargoOutput(text)))).toEqual(new Set(suite));
      }),
    );
  });
});

it('refuses a report that our hooks cannot have written', () => {
  fc.assert(
    fc.property(fc.oneof(fc.json(), fc.string()), (text) => {
      expect(() => readHookReport(text)).toThrow(ReportError);
    }),
  );
});
