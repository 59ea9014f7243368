import { expect, it } from 'vitest';
import { dependenciesIn } from './dependencies';

const MANIFESTS = {
  'package.json':
    '{\n"name": "shop",\n"dependencies": {"a": "^1"},\n"devDependencies": {"b": "2"}\n}\n',
  'pyproject.toml': '[project]\ndependencies = ["A>=1"]\n[dependency-groups]\ndev = ["b"]\n',
  'api/Cargo.toml': '[dependencies]\na = "1"\n[target.x.dev-dependencies]\nb = { path = "b" }\n',
  'requirements-dev.txt': '# Tools\na==1 # why\n\nb[extra]>=2\n',
  'pom.xml':
    '<artifactId>shop</artifactId>\n<dependency>\n<artifactId>a</artifactId></dependency>\n<dependency><artifactId>b</artifactId></dependency>\n',
};

it.each(Object.entries(MANIFESTS))('reads %s, however it was saved', (path, text) => {
  const found = dependenciesIn(path, text)!;
  expect([...found.keys()]).toEqual(['a', 'b']);
  expect(dependenciesIn(path, `\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(found);
});

it('reads go.mod and Gradle, and no other file', () => {
  const names = (path: string, text: string) => [...(dependenciesIn(path, text)?.keys() ?? [])];
  expect(names('go.mod', 'module a.io/shop\ngo 1.22\nrequire (\n\tb.io/c v1.2.0\n)\n')).toEqual([
    'b.io/c',
  ]);
  expect(names('build.gradle.kts', 'implementation("org.a:b:1.0")')).toEqual(['org.a:b']);
  expect(dependenciesIn('data.json', MANIFESTS['package.json'])).toBeNull();
});
