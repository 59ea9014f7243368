/** One line of `fixpoint doctor`. A warning is something that Fixpoint can work without. */
export type Checkup = { name: string; detail: string } & (
  { status: 'ok'; remedy: null } | { status: 'warning' | 'failed'; remedy: string }
);

export function ok(name: string, detail: string): Checkup {
  return { name, status: 'ok', detail, remedy: null };
}

export function warning(name: string, detail: string, remedy: string): Checkup {
  return { name, status: 'warning', detail, remedy };
}

export function failed(name: string, detail: string, remedy: string): Checkup {
  return { name, status: 'failed', detail, remedy };
}

/** For one of our own messages, which give the cause first and then the remedy. */
export function failedWith(name: string, message: string, otherwise: string): Checkup {
  const [, cause = message, remedy = otherwise] = /^(.+?\.)\s+([A-Z].*)$/s.exec(message) ?? [];
  return failed(name, cause, remedy);
}
