const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

function twoUnits(amount: number, per: number, [large, small]: [string, string]): string {
  const whole = `${Math.floor(amount / per)}${large}`;
  return amount % per === 0 ? whole : `${whole} ${amount % per}${small}`;
}

/** "340ms", "4.2s", "3m 5s", "2h 10m", "3d 4h". It is rounded before its units are chosen. */
export function formatDuration(ms: number): string {
  const inUnits = (unit: number): number => Math.max(0, Math.round(ms / unit));
  if (inUnits(1) < SECOND) return `${inUnits(1)}ms`;
  if (inUnits(100) < MINUTE / 100) return `${inUnits(100) / 10}s`;
  if (inUnits(SECOND) < HOUR / SECOND) return twoUnits(inUnits(SECOND), 60, ['m', 's']);
  if (inUnits(MINUTE) < DAY / MINUTE) return twoUnits(inUnits(MINUTE), 60, ['h', 'm']);
  return twoUnits(inUnits(HOUR), 24, ['d', 'h']);
}

/** The largest unit alone: "5m", "3h", "12d". */
export function formatRoughly(ms: number): string {
  if (ms < HOUR) return `${Math.max(1, Math.floor(ms / MINUTE))}m`;
  return ms < DAY ? `${Math.floor(ms / HOUR)}h` : `${Math.floor(ms / DAY)}d`;
}

export function formatAge(ms: number): string {
  return ms < MINUTE ? 'just now' : `${formatRoughly(ms)} ago`;
}
