// Repeats a test that has just passed, once with each mutant that it reached. See switch-mutants.ts.
// The functions are taken now, since a test may put spies on the module.
const { existsSync, writeFileSync } = require('fs');

const markFile = (id, what) => `${__dirname}/mutants/${id}.${what}`;
const marked = new Set();

function mark(id, what) {
  if (!marked.has(`${id}.${what}`)) writeFileSync(markFile(id, what), '');
  marked.add(`${id}.${what}`);
}

/** The call of a test that is under way. Null while files load, and in a test that is not repeated. */
let call = null;

globalThis.fixpointMutant = (id) => {
  if (!call) mark(id, 'untried');
  else if (call.mutant === undefined) call.hits.set(id, (call.hits.get(id) || 0) + 1);
  else if (call.mutant === id && call.patience-- < 0) throw new Error('The mutant loops for ever.');
  return call !== null && call.mutant === id;
};

async function within(state, test) {
  call = state;
  try {
    return await test();
  } finally {
    if (call === state) call = null;
  }
}

const passes = (test, mutant = null, patience = 0) =>
  within({ mutant, patience }, test).then(
    () => true,
    () => false,
  );

/** A failure counts only between two passes without the mutant, since a test may keep state. */
async function tryMutants(test, hits) {
  let isRepeatable;
  for (const [id, times] of hits) {
    if (existsSync(markFile(id, 'noticed'))) continue;
    if (isRepeatable === undefined) isRepeatable = await passes(test);
    if (!isRepeatable) mark(id, 'untried');
    else if (await passes(test, id, 100 * times + 10000)) mark(id, 'unnoticed');
    else {
      isRepeatable = await passes(test);
      mark(id, isRepeatable ? 'noticed' : 'untried');
    }
  }
}

exports.withMutants = (fn) =>
  async function () {
    const test = () => fn.call(this);
    const hits = new Map();
    try {
      await within({ hits }, test);
    } catch (error) {
      for (const id of hits.keys()) mark(id, 'untried');
      throw error;
    }
    await tryMutants(test, hits);
  };
