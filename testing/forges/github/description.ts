import { readFileSync } from 'node:fs';
import { Ajv, type ValidateFunction } from 'ajv';
import addFormats from 'ajv-formats';
import type { Answer, ApiRequest } from '@/testing/forges/stand-in/api';

const JSON_TYPE = 'application/json';
const ANY_ERROR = { $ref: '#/components/schemas/basic-error' };

/** GitHub's published OpenAPI description, as a judge of requests and answers. */
class Description {
  private readonly document: any;
  private readonly ajv = new Ajv({
    strict: false,
    validateSchema: false,
    inlineRefs: false,
    logger: false,
  });
  private readonly added = new Set<string>();
  private readonly validators = new Map<unknown, ValidateFunction>();

  constructor(path: string) {
    this.document = JSON.parse(readFileSync(path, 'utf8'));
    addFormats(this.ajv);
  }

  private resolve(node: any): any {
    const keys: string[] | undefined = node?.$ref?.split('/').slice(1);
    return keys ? keys.reduce((part, key) => part[key], this.document) : node;
  }

  /** As JSON Schema. `isClosed` refuses the fields that it does not name, which GitHub would ignore. */
  private convert(node: any, isClosed: boolean): any {
    if (Array.isArray(node)) return node.map((item) => this.convert(item, isClosed));
    if (typeof node !== 'object' || node === null) return node;
    if (typeof node.$ref === 'string') {
      const name = node.$ref.split('/').at(-1);
      if (!this.added.has(name)) {
        this.added.add(name);
        this.ajv.addSchema(this.convert(this.resolve(node), false), name);
      }
      return { $ref: name };
    }
    const fields = Object.entries(node).filter(([key]) => key !== 'nullable' && key !== 'example');
    const schema = Object.fromEntries(
      fields.map(([key, value]) => [key, this.convert(value, isClosed)]),
    );
    if (isClosed && node.type === 'object') schema.additionalProperties ??= false;
    return node.nullable ? { anyOf: [schema, { type: 'null' }] } : schema;
  }

  private faults(what: string, schema: unknown, value: unknown, isClosed = false) {
    const validate =
      this.validators.get(schema) ?? this.ajv.compile(this.convert(schema, isClosed));
    this.validators.set(schema, validate);
    return validate(value) ? [] : [this.ajv.errorsText(validate.errors, { dataVar: what })];
  }

  private parameterFaults(operation: any, place: 'path' | 'query', given: Record<string, string>) {
    const known = (operation.parameters ?? []).map((one: unknown) => this.resolve(one));
    return Object.entries(given).flatMap(([name, text]) => {
      const schema = known.find((one: any) => one.in === place && one.name === name)?.schema;
      if (!schema) return [`there is no ${place} parameter ${name}`];
      return this.faults(name, schema, schema.type === 'integer' ? Number(text) : text);
    });
  }

  private answerFaults(operation: any, { status, body }: Answer) {
    const described = this.resolve(operation.responses[status]);
    // Any route can refuse a token or find that nothing has changed, though few of them say so.
    if (status === 304) return [];
    if (!described && status < 400) return [`it never answers ${status}`];
    const schema = described?.content?.[JSON_TYPE]?.schema ?? ANY_ERROR;
    return this.faults('answer', schema, JSON.parse(JSON.stringify(body)));
  }

  /** What is wrong with a request to a route such as `GET /repos/{owner}/{repo}`, and its answer. */
  check(
    route: string,
    request: Pick<ApiRequest, 'url' | 'body'> & { params: Record<string, string> },
    answer: Answer,
  ) {
    const [method = '', path = ''] = route.split(' ');
    const operation = this.document.paths[path]?.[method.toLowerCase()];
    if (!operation) return [`${route}: there is no such route`];
    const { requestBody } = operation;
    const hasBody = requestBody?.required || request.body !== undefined;
    return [
      ...this.parameterFaults(operation, 'path', request.params),
      ...this.parameterFaults(operation, 'query', Object.fromEntries(request.url.searchParams)),
      ...(hasBody
        ? this.faults(
            'request',
            requestBody?.content[JSON_TYPE].schema ?? false,
            request.body,
            true,
          )
        : []),
      ...this.answerFaults(operation, answer),
    ].map((fault) => `${route}: ${fault}`);
  }
}

let loaded: Description | undefined;

/** Null unless `FIXPOINT_TEST_GITHUB_API` names `api.github.com.json`, from `@octokit/openapi`. */
export function publishedDescription() {
  const path = process.env.FIXPOINT_TEST_GITHUB_API;
  return path ? (loaded ??= new Description(path)) : null;
}
