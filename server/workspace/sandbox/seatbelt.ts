import { join } from 'node:path';
import { PARTS, proxyVariables, type Confined, type Confinement, type Start } from './confinement';
import { fixpointAddresses, openGateway } from './gateway';

// What programs ask of the system to learn the user's name, log, and check a certificate.
const SYSTEM_SERVICES = [
  'com.apple.system.opendirectoryd.libinfo',
  'com.apple.system.notification_center',
  'com.apple.system.logger',
  'com.apple.logd',
  'com.apple.bsd.dirhelper',
  'com.apple.trustd.agent',
];

const subpath = (path: string): string => `(subpath ${JSON.stringify(path)})`;

/** A later rule overrides an earlier one. macOS has one loopback, so its ports are open but ours. */
function seatbeltProfile({ context, view, base }: Confinement): string {
  const own = [...PARTS, 'tmp'].map((part) => subpath(join(base.path, part))).join(' ');
  return [
    '(version 1)',
    '(deny default)',
    '(allow process-exec process-fork ipc-posix-sem ipc-posix-shm pseudo-tty sysctl-read)',
    '(deny sysctl-read (sysctl-name-prefix "kern.procargs"))',
    '(allow signal process-info* (target same-sandbox))',
    `(allow mach-lookup ${SYSTEM_SERVICES.map((name) => `(global-name "${name}")`).join(' ')})`,
    '(allow file-read* (literal "/") (literal "/dev/random") (literal "/dev/urandom"))',
    '(allow file-read* file-write-data (literal "/dev/null") (literal "/dev/zero") (subpath "/dev/fd"))',
    ...view.map(
      ({ path, isReadable }) => `(${isReadable ? 'allow' : 'deny'} file-read* ${subpath(path)})`,
    ),
    // The home folders can be reached a second way, below /System.
    '(deny file-read* (subpath "/System/Volumes/Data"))',
    '(allow file-read-metadata)',
    `(allow file-read* file-write* network-bind network-outbound ${own})`,
    '(allow network-bind network-inbound (local ip "localhost:*"))',
    '(allow network-outbound (remote ip "localhost:*"))',
    ...fixpointAddresses(context).map(
      ({ port }) => `(deny network-outbound (remote ip "localhost:${port}"))`,
    ),
  ].join('\n');
}

export async function runInSeatbelt(confinement: Confinement, start: Start): Promise<Confined> {
  const { context, program, base, destinations } = confinement;
  const enter = ['/bin/sh', '-c', 'cd "$0" && exec "$@"', join(base.path, 'worktree')];
  const wrapper = [program.path, '-p', seatbeltProfile(confinement), ...enter];
  if (destinations.length === 0) return start(wrapper, {});
  const gateway = await openGateway(context, destinations, { host: '127.0.0.1', port: 0 });
  try {
    const result = await start(wrapper, proxyVariables(context.env, gateway.port, []));
    return { ...result, refused: [...gateway.refused] };
  } finally {
    await gateway.close();
  }
}
