import type { Figure } from '@/bench/support/figures';
import { deadlyStep, fullDisk } from './faults';
import { byCommand, byRequest, withoutServer } from './large-reports';
import { byCheck, byImport, byTrackingServer } from './large-work';
import { istanbul, lcov, longLine, project, sarif, traces, type Input } from './reports';
import type { Strain } from './strain';

const UNDER_A_GIGABYTE = { megabytes: 1000 };

function figuresOf(
  row: string,
  { seconds, cpuSeconds, peakMegabytes, slowestHealthMs }: Strain,
  most: { seconds?: number; megabytes?: number } = {},
): Figure[] {
  const health = { what: `${row}: slowest health answer`, value: slowestHealthMs, unit: 'ms' };
  return [
    { what: `${row}: time`, value: seconds, unit: 's', atMost: most.seconds },
    { what: `${row}: processor time`, value: cpuSeconds, unit: 's' },
    { what: `${row}: peak memory`, value: peakMegabytes, unit: 'MB', atMost: most.megabytes },
    ...(slowestHealthMs ? [{ ...health, atMost: 250 }] : []),
  ];
}

/** Inputs and faults that must not keep the server from answering. It needs Linux. */
export async function stalls(): Promise<Figure[]> {
  const source = project();
  const input = (kind: Input['kind'], pieces: Input['pieces']): Input => ({ source, kind, pieces });
  const coverage = (megabytes: number): Input => input('coverage', () => lcov(megabytes));
  const [quarter, whole] = [await byCommand(coverage(95 / 4)), await byCommand(coverage(95))];
  const growth = whole.cpuSeconds / quarter.cpuSeconds;
  const disk = await fullDisk();
  return [
    ...figuresOf('A 1 MB line with 200 results', await byCommand(longLine()), { seconds: 5 }),
    ...figuresOf('A 95 MB lcov', whole, UNDER_A_GIGABYTE),
    { what: 'Its processor time, over that of a quarter', value: growth, unit: '×', atMost: 4.4 },
    ...figuresOf('The same as JSON text', await byRequest(coverage(95), 200), UNDER_A_GIGABYTE),
    ...figuresOf('The same with no server', await withoutServer(coverage(95)), UNDER_A_GIGABYTE),
    ...figuresOf('A 200 MB lcov, refused', await byRequest(coverage(200), 400), UNDER_A_GIGABYTE),
    ...figuresOf('95 MB of Istanbul', await byCommand(input('coverage', () => istanbul(95)))),
    ...figuresOf('95 MB of SARIF', await byCommand(input('sarif', () => sarif(95)))),
    ...figuresOf('50,000 traces', await byCommand(input('traces', () => traces(50_000)))),
    ...figuresOf('50 traces of 1 MB from a tracking server', await byTrackingServer()),
    ...figuresOf('An import of 300 reviews', await byImport(300, 10)),
    ...figuresOf('An import of one review with 5,000 findings', await byImport(1, 5000)),
    ...figuresOf('A check that reports 100,000 tests', await byCheck(100_000)),
    ...figuresOf('A full disk', disk.strain),
    ...disk.figures,
    await deadlyStep(),
  ];
}
