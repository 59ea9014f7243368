import * as z from 'zod';

const text = z.string().trim().min(1);
const pathInside = text.refine(
  (path) => !path.startsWith('/') && !path.split('/').includes('..'),
  'Give a path inside the repository',
);

export const setupSchema = z.union([
  text,
  z.strictObject({ run: text, depends_on: z.array(pathInside).optional() }),
]);

export const checkSchema = z.union([
  text,
  z.strictObject({
    run: text,
    paths: z.array(pathInside).optional(),
    junit: pathInside.optional(),
  }),
]);

export type SetupStep = Exclude<z.infer<typeof setupSchema>, string>;
export type Check = Exclude<z.infer<typeof checkSchema>, string>;

/** A plain line is short for `{ run: line }`. */
export function spelledOut<T extends { run: string }>(entry: string | T): T {
  return (typeof entry === 'string' ? { run: entry } : entry) as T;
}

export function lineOf(entry: string | { run: string }): string {
  return spelledOut(entry).run;
}

const OUR_VARIABLES =
  /^(ANTHROPIC_|CLAUDE_|FIXPOINT_|(OPENAI|GEMINI)_API_KEY$|MLFLOW_TRACKING_(TOKEN|PASSWORD)$|DATABASE_URL$)/;

export const passedVariable = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, 'Give the name of an environment variable')
  .refine(
    (name) => !OUR_VARIABLES.test(name),
    "This variable is Fixpoint's own. Give the tests theirs under another name, such as TEST_DATABASE_URL",
  );

const host = text.regex(
  /^(\*\.)?[\w-]+(\.[\w-]+)*(:\d{1,5})?$/,
  'Give a host name alone, such as github.com or *.example.com',
);
const service = text.regex(
  /^[\w-]+(\.[\w-]+)*:\d{1,5}$/,
  'Give a host and a port, such as localhost:5432',
);
const folder = text.regex(/^~?\/./, 'Give a full path, such as /srv/fixtures or ~/sdk');

export const sandboxSchema = z.strictObject({
  enabled: z.boolean().describe("Run setup, checks and analyzers in the system's sandbox."),
  hosts: z.array(host).describe('Hosts that setup may reach, beside the package registries.'),
  services: z.array(service).describe('Servers that setup and checks may reach, as host:port.'),
  read: z.array(folder).describe('Folders that commands may read, beside the toolchains.'),
  memory_mb: z.int().min(64).describe('Memory that one command may use, with all that it starts.'),
  max_processes: z.int().min(16).describe('Processes and threads that one command may have.'),
});
