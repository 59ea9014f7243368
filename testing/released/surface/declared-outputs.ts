import { join } from 'node:path';
import { API, SymbolFlags, type Checker, type Type } from 'typescript/sync';
import { appRouter } from '@/server/api/router';
import { packagePath } from '@/server/platform/package-root';
import { anyOf, type Fields, type Shape } from './shape';

const OUTPUTS = join(import.meta.dirname, 'outputs.ts');

function shapeOfType(checker: Checker, type: Type, outer: Type[] = []): Shape {
  if (outer.includes(type)) return 'unknown';
  const inner = (part: Type) => shapeOfType(checker, part, [...outer, type]);
  if (type.isUnionType()) {
    const members = type.getTypes().map(inner);
    return anyOf(members.filter((member) => member !== 'undefined'));
  }
  if (type.isBooleanLiteralType()) return 'boolean';
  if (type.isTemplateLiteralType()) return 'string';
  if (!type.isObjectType() && !type.isIntersectionType()) return checker.typeToString(type);
  if (checker.isArrayLikeType(type)) return { '[]': inner(type.getNumberIndexType()!) };
  if (type.getSymbol()?.name === 'AsyncIterable' && type.isTypeReference()) {
    return { '[]': inner(checker.getTypeArguments(type)[0]!) };
  }
  const fields = type.getProperties().map((field) => {
    const mark = field.flags & SymbolFlags.Optional ? '?' : '';
    return [field.name + mark, inner(checker.getTypeOfSymbol(field))];
  });
  const anyKey = type.getStringIndexType();
  return Object.fromEntries(anyKey ? [...fields, ['*', inner(anyKey)]] : fields);
}

/** Outputs have no schemas, and no sample of them would show every field, so ask the compiler. */
export function procedureOutputs(): Fields {
  const compiler = new API({ cwd: packagePath() });
  try {
    const { options } = compiler.parseConfigFile(packagePath('tsconfig.json'));
    const { checker } = compiler.createProgram([OUTPUTS], options).getProject();
    const [root] = checker.getExportsOfModule(checker.getSymbolOfSourceFile(OUTPUTS)!);
    const fieldOf = (type: Type, name: string) => checker.getTypeOfPropertyOfType(type, name)!;
    return Object.fromEntries(
      Object.keys(appRouter._def.procedures).map((path) => {
        const output = path.split('.').reduce(fieldOf, checker.getTypeOfSymbol(root!));
        return [path, shapeOfType(checker, output)];
      }),
    );
  } finally {
    compiler.close();
  }
}
