import { languageOf } from '@/server/code/syntax';

const TEST_FOLDER = /(^|\/)(tests?|__tests__|specs?|e2e|testdata|__mocks__|__fixtures__)\//;
const TEST_NAME = /[._-](test|spec|cy)\.[^/]+$|(^|\/)(test_[^/]+\.py|conftest\.py|tests?\.\w+)$/;
const TEST_CLASS = /[a-z0-9]Tests?\.(java|kt|cs|php|swift)$/;

export function isTestPath(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_NAME.test(path) || TEST_CLASS.test(path);
}

const SUPPORT_FOLDER = /(^|\/)(testing|test-?utils?|fixtures?)\//;
// Go names a package of test helpers after what it tests: httptest, caddytest.
const GO_SUPPORT_FOLDER = /(^|\/)(?!(la|con|at|pro|back|speed)test)\w+test\//;

/** A test, or code that exists only to serve tests. */
export function servesTests(path: string): boolean {
  if (isTestPath(path) || SUPPORT_FOLDER.test(path)) return true;
  return (languageOf(path) ?? 'go') === 'go' && GO_SUPPORT_FOLDER.test(path);
}
