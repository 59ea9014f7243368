/** A time limit whose clock can be stopped. */
export class Deadline {
  private readonly passed = new AbortController();
  private timer: NodeJS.Timeout | undefined;
  private endsAt = 0;
  readonly signal = this.passed.signal;

  constructor(seconds: number) {
    this.start(seconds * 1000);
  }

  async excluding<T>(work: () => Promise<T>): Promise<T> {
    const left = this.endsAt - performance.now();
    this.clear();
    try {
      return await work();
    } finally {
      this.start(Math.max(0, left));
    }
  }

  clear(): void {
    clearTimeout(this.timer);
  }

  private start(milliseconds: number): void {
    this.endsAt = performance.now() + milliseconds;
    this.timer = setTimeout(() => this.passed.abort(), milliseconds);
  }
}
