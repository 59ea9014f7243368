import { familyOf } from './process-facts';

/** For a process together with all that it starts. */
export interface Limits {
  megabytes: number;
  /** Threads count too. */
  processes: number;
}

const LOOK_EVERY_MS = 100;

/**
 * Looks at a process tree until the returned function is called. The system's own limits do not
 * serve: those on memory count each process alone, and those on processes do not bind root.
 */
export function watchLimits(
  root: number | undefined,
  limits: Limits | undefined,
  onExceeded: (limit: keyof Limits) => void,
): () => void {
  if (root === undefined || !limits) return () => {};
  const timer = setInterval(() => {
    const family = familyOf(root);
    const threads = family.reduce((sum, member) => sum + member.threads, 0);
    if (threads > limits.processes) return onExceeded('processes');
    const kilobytes = family.reduce((sum, member) => sum + member.kilobytes(), 0);
    if (kilobytes / 1024 > limits.megabytes) onExceeded('megabytes');
  }, LOOK_EVERY_MS);
  return () => clearInterval(timer);
}
