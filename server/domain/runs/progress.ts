import type { ProtocolMessage } from './protocol';

/** How reviewers and fixers tell the run what they are doing, without knowing the database. */
export interface Progress {
  /** Runs `work` as one bar on the run's timeline. */
  span<T>(name: string, work: () => Promise<T>): Promise<T>;
  /** One line of live activity. */
  say(source: string, text: string): void;
  message(message: ProtocolMessage): void;
}
