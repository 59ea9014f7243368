const TYPED = /^(\w+)(?:\(([^)]*)\))?!?:/;
const BEHAVIOUR_TYPES = /^(fix|bugfix|hotfix|bug|feat|feature)$/i;
const OTHER_TYPES = /^(refactor|chore|style|docs?|perf|tests?|build|ci|types?|deps|revert)$/i;
const KEEPS_BEHAVIOUR =
  /\b(refactor\w*|renam\w+|clean ?ups?|tidy|simplif\w+|typos?|lint\w*|reformat\w*|formatting|typings?|type (hints?|annotations?|errors?)|mypy|pyright|clippy|docs?|docstrings?|comments?|performance|speed up|optimi[sz]\w+|dead code|unused)\b/i;
const CHANGES_BEHAVIOUR =
  /\b(fix(e[sd]|ing)?|bug|add(s|ed|ing)?|implement(s|ed)?|support(s|ed)?|handles?|allows?|prevents?|rejects?|corrects?|introduces?)\b/i;

/** Whether a commit message or a task says, in its first line, that it fixes or adds behaviour. */
export function claimsBehaviour(message: string): boolean {
  const [subject = ''] = message.trim().split('\n');
  const [, type = '', scope = ''] = TYPED.exec(subject) ?? [];
  if (OTHER_TYPES.test(type) || OTHER_TYPES.test(scope)) return false;
  if (KEEPS_BEHAVIOUR.test(subject)) return false;
  return BEHAVIOUR_TYPES.test(type) || CHANGES_BEHAVIOUR.test(subject);
}

export function claimsRevert(message: string): boolean {
  return /^\s*[^\n]*\b(revert(s|ed|ing)?|roll(s|ed)? ?back|undo(es)?)\b/i.test(message);
}
