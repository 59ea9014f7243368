import type { Reply, ScriptedModel, ScriptedRequest } from './scripted-model';

export function call(name: string, input: object = {}): Reply {
  return { toolCalls: [{ name, input }] };
}

/** The fixer's turns in order, then "Done." Returns its latest request. */
export function scriptFixer(
  model: ScriptedModel,
  ...turns: (Reply | ((request: ScriptedRequest) => Reply))[]
) {
  model.requests.length = 0;
  model.script = (request) => {
    const turn = request.kind === 'fix' ? turns[request.turn] : undefined;
    return typeof turn === 'function' ? turn(request) : turn;
  };
  return () => model.requests.findLast(({ kind }) => kind === 'fix')!;
}
