const RISKY = /`{3,}|-{3,}|[\u007f-\u00a0\u2028\u2029\ufeff\ufffe\uffff]/g;

/** JSON, and so YAML, in which no string can be taken for a fence or the end of the frontmatter. */
export function inertJson(value: unknown, indent = 0): string {
  return JSON.stringify(value, null, indent).replace(RISKY, (run) =>
    run.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );
}
