import type { Config } from '@/server/domain/settings/config';
import { LINK_VITEST } from './checked-project';
import type { Files } from './repository';

/**
 * The same small project for each test runner. `cart` uses `price`, and `mail` stands apart. Of
 * cart's tests one passes, one fails and one is skipped. Each test that runs adds its name to the
 * file that RAN names, and mail's test starts a test runner of its own.
 */
export interface RunnerProject {
  tags: string[];
  files: Files;
  config: Partial<Config>;
  expected: string[];
  /** Part of the runner's own summary. */
  summary: string;
  price: string;
  /** Makes a test file impossible to load, and what then shows it. */
  breakage: [Files, string];
  /** The tests that run when only `adds` is chosen, and when those related to `price` are. */
  ranWhenChosen: string[];
  ranWhenRelated: string[];
}

function javascript(imports: string, line: string): Pick<RunnerProject, 'files' | 'price'> {
  const isModule = imports.includes('vitest');
  const use = (names: string, from: string) =>
    isModule ? `import { ${names} } from '${from}';` : `const { ${names} } = require('${from}');`;
  const give = (name: string) => (isModule ? `export const ${name}` : `exports.${name}`);
  const header = `${imports}
${use('strictEqual', 'node:assert')}
${use('appendFileSync', 'node:fs')}
const ran = (name) => appendFileSync(process.env.RAN, name + '\\n');`;
  return {
    price: 'src/price.js',
    files: {
      'package.json': JSON.stringify({
        type: isModule ? 'module' : 'commonjs',
        scripts: { test: `echo linted && ${line}` },
      }),
      'src/price.js': `${give('price')} = 2;\n`,
      'src/cart.js': `${use('price', './price.js')}\n${give('total')} = (n) => n * price;\n`,
      'test/cart.test.js': `${header}
${use('total', '../src/cart.js')}
describe('cart', () => {
  it('adds', () => { ran('adds'); strictEqual(total(2), 4); });
  it('rounds (up)', () => { ran('rounds'); strictEqual(total(1), 3, 'off by one'); });
  it.skip('ships', () => {});
});
`,
      'test/mail.test.js': `${header}
${use('spawnSync', 'node:child_process')}
it('sends', () => {
  ran('sends');
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
  strictEqual(spawnSync('node', ['--test', 'inner.cjs'], { env }).status, 1);
}${imports.includes('node:test') ? '' : ', 60000'});
it('sends', () => {});
`,
      'inner.cjs': "require('node:test')('inner', () => { throw new Error('inner'); });\n",
    },
  };
}

const JAVASCRIPT = {
  expected: [
    'test/cart.test.js: cart > adds: passed',
    'test/cart.test.js: cart > rounds (up): failed',
    'test/cart.test.js: cart > ships: skipped',
    'test/mail.test.js: sends: passed',
    'test/mail.test.js: sends: passed',
  ],
  breakage: [
    { 'test/cart.test.js': 'nonsense(;\n' },
    'test/cart.test.js: test/cart.test.js: failed unloaded',
  ],
  ranWhenChosen: ['adds'],
  ranWhenRelated: ['adds', 'rounds'],
} satisfies Partial<RunnerProject>;

const PYTHON_HEADER = `import os, subprocess, sys, pytest
def ran(name):
    with open(os.environ["RAN"], "a") as file:
        file.write(name + "\\n")
`;

const goTest = (name: string, imports: string, body: string) => `package ${name}
import ("os"; "testing"${imports})
func ran(name string) {
	file, _ := os.OpenFile(os.Getenv("RAN"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	file.WriteString(name + "\\n")
}
${body}
`;

const RUST_RAN = `fn ran(name: &str) {
    let path = std::env::var("RAN").unwrap();
    let mut file = std::fs::OpenOptions::new().append(true).create(true).open(path).unwrap();
    std::io::Write::write_all(&mut file, format!("{name}\\n").as_bytes()).unwrap();
}`;

const javaTest = (name: string, body: string) => `package shop.${name.toLowerCase()};
import java.nio.file.*;
import org.junit.*;
public class ${name}Test {
  void ran(String name) throws Exception {
    Files.write(Paths.get(System.getenv("RAN")), (name + "\\n").getBytes(), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }
${body}
}
`;

export const RUNNER_PROJECTS: Record<string, RunnerProject> = {
  'node --test': {
    ...JAVASCRIPT,
    ...javascript("const { describe, it } = require('node:test');", 'node --test'),
    tags: [],
    config: { checks: ['npm test'] },
    summary: 'pass 3',
    ranWhenChosen: ['adds', 'rounds'],
  },
  vitest: {
    ...JAVASCRIPT,
    ...javascript("import { describe, it } from 'vitest';", 'vitest run'),
    tags: [],
    config: { setup: [LINK_VITEST], checks: ['NO_COLOR=1 npm test'] },
    summary: '1 failed | 3 passed | 1 skipped',
  },
  jest: {
    ...JAVASCRIPT,
    ...javascript('', 'NODE_OPTIONS=--no-warnings jest'),
    tags: ['jest'],
    config: { checks: ['npm test'] },
    summary: '1 failed, 1 skipped, 3 passed',
  },
  pytest: {
    tags: ['pytest'],
    config: { checks: ['pytest tests'] },
    price: 'price.py',
    files: {
      'conftest.py': '',
      'price.py': 'PRICE = 2\n',
      'basket.py': 'from price import PRICE\ndef total(n):\n    return n * PRICE\n',
      'tests/test_cart.py': `${PYTHON_HEADER}from basket import total
class TestCart:
    def test_adds(self):
        ran("adds")
        assert total(2) == 4
    @pytest.mark.parametrize("n", [1])
    def test_rounds(self, n):
        ran("rounds")
        assert total(n) == 3, "off by one"
    @pytest.mark.skip
    def test_ships(self):
        pass
`,
      'tests/test_mail.py': `${PYTHON_HEADER}def test_sends():
    ran("sends")
    assert subprocess.run([sys.executable, "-m", "pytest", "inner.py"]).returncode == 1
`,
      'inner.py': 'def test_inner():\n    assert False\n',
    },
    expected: [
      'tests/test_cart.py: TestCart > test_adds: passed',
      'tests/test_cart.py: TestCart > test_rounds[1]: failed',
      'tests/test_cart.py: TestCart > test_ships: skipped',
      'tests/test_mail.py: test_sends: passed',
    ],
    summary: '1 failed, 2 passed, 1 skipped',
    breakage: [
      { 'tests/test_cart.py': 'import nonsense\n' },
      'tests/test_cart.py: tests/test_cart.py: failed unloaded',
    ],
    ranWhenChosen: ['adds'],
    ranWhenRelated: ['adds', 'rounds'],
  },
  'go test': {
    tags: ['go'],
    config: { checks: ['go vet ./price && go test ./...'] },
    price: 'price/price.go',
    files: {
      'go.mod': 'module example.com/shop\n\ngo 1.19\n',
      'price/price.go': 'package price\nconst Price = 2\n',
      'cart/cart.go':
        'package cart\nimport "example.com/shop/price"\nfunc Total(n int) int { return n * price.Price }\n',
      'cart/cart_test.go': goTest(
        'cart',
        '',
        `func TestAdds(t *testing.T) { ran("adds"); if Total(2) != 4 { t.Fail() } }
func TestRounds(t *testing.T) { ran("rounds"); t.Run("up", func(t *testing.T) { t.Error("off by one") }) }
func TestShips(t *testing.T) { t.Skip() }`,
      ),
      'mail/mail_test.go': goTest(
        'mail',
        '; "os/exec"',
        `func TestSends(t *testing.T) {
	ran("sends")
	inner := exec.Command("go", "test", "./testdata")
	inner.Stdout = os.Stdout
	if inner.Run() == nil { t.Fail() }
}`,
      ),
      'mail/testdata/inner_test.go': goTest(
        'inner',
        '',
        'func TestInner(t *testing.T) { t.Fail() }',
      ),
    },
    expected: [
      'cart/cart_test.go: TestAdds: passed',
      'cart/cart_test.go: TestRounds/up: failed',
      'cart/cart_test.go: TestRounds: failed',
      'cart/cart_test.go: TestShips: skipped',
      'mail/mail_test.go: TestSends: passed',
    ],
    summary: '\nFAIL\nFAIL\texample.com/shop/cart\t',
    breakage: [
      { 'cart/cart_test.go': 'package cart\nvar _ = nonsense\n' },
      'null: example.com/shop/cart: failed unloaded',
    ],
    ranWhenChosen: ['adds'],
    ranWhenRelated: ['adds', 'rounds'],
  },
  'cargo test': {
    tags: ['cargo'],
    config: { checks: ['cargo test -q --offline --workspace --no-fail-fast'] },
    price: 'shop/src/lib.rs',
    files: {
      'Cargo.toml': '[workspace]\nmembers = ["shop", "mail"]\nresolver = "2"\n',
      'shop/Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
      'shop/src/lib.rs': 'pub mod cart;\npub const PRICE: u32 = 2;\n',
      'shop/src/cart.rs': `pub fn total(n: u32) -> u32 { n * crate::PRICE }
#[cfg(test)]
mod tests {
    ${RUST_RAN}
    #[test] fn adds() { ran("adds"); assert_eq!(super::total(2), 4); }
    #[test] fn rounds() { ran("rounds"); println!("test fake ... ok"); panic!("off by one"); }
    #[test] #[ignore = "later"] fn ships() {}
}
`,
      'mail/Cargo.toml': '[package]\nname = "mail"\nversion = "0.1.0"\nedition = "2021"\n',
      'mail/src/lib.rs': `/// \`\`\`
/// mail::send();
/// \`\`\`
pub fn send() {}
#[test]
fn sends() {
    ${RUST_RAN}
    if std::env::var("INNER").is_ok() { panic!("inner"); }
    ran("sends");
    let mut inner = std::process::Command::new(std::env::current_exe().unwrap());
    assert!(!inner.env("INNER", "1").status().unwrap().success());
}
`,
    },
    expected: [
      'mail/src/lib.rs: send (doc test): passed',
      'mail/src/lib.rs: sends: passed',
      'shop/src/cart.rs: cart::tests::adds: passed',
      'shop/src/cart.rs: cart::tests::rounds: failed',
      'shop/src/cart.rs: cart::tests::ships: skipped',
    ],
    summary: '1 passed; 1 failed; 1 ignored',
    breakage: [{ 'shop/src/cart.rs': 'nonsense\n' }, 'null: shop: failed unloaded'],
    ranWhenChosen: ['adds'],
    ranWhenRelated: ['adds', 'rounds'],
  },
  maven: {
    tags: ['maven'],
    config: { checks: ['mvn -B -q test'] },
    price: 'src/main/java/shop/cart/Price.java',
    files: {
      'pom.xml': `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId><artifactId>store</artifactId><version>1</version>
  <properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
  <dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency></dependencies>
</project>
`,
      'target/surefire-reports/TEST-shop.GoneTest.xml':
        '<testsuite><testcase classname="shop.GoneTest" name="stale"/></testsuite>',
      'src/main/java/shop/cart/Price.java':
        'package shop.cart;\nclass Price { static int EACH = 2; }\n',
      'src/test/java/shop/cart/CartTest.java': javaTest(
        'Cart',
        `  @Test public void adds() throws Exception { ran("adds"); Assert.assertEquals(2, Price.EACH); }
  @Test public void rounds() throws Exception { ran("rounds"); Assert.fail("off by one"); }
  @Test @Ignore public void ships() {}`,
      ),
      'src/test/java/shop/mail/MailTest.java': javaTest(
        'Mail',
        '  @Test public void sends() throws Exception { ran("sends"); }',
      ),
    },
    expected: [
      'src/test/java/shop/cart/CartTest.java: adds: passed',
      'src/test/java/shop/cart/CartTest.java: rounds: failed',
      'src/test/java/shop/cart/CartTest.java: ships: skipped',
      'src/test/java/shop/mail/MailTest.java: sends: passed',
    ],
    summary: 'Tests run: 4, Failures: 1, Errors: 0, Skipped: 1',
    breakage: [
      { 'src/test/java/shop/cart/CartTest.java': 'nonsense\n' },
      'null: store: failed unloaded',
    ],
    ranWhenChosen: ['adds'],
    ranWhenRelated: ['adds', 'rounds'],
  },
};
