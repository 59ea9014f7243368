import { keyOf, type DiffLine } from './diff-lines';
import { tokenise, type Token } from './tokenise';

export interface HighlightRequest {
  id: number;
  path: string;
  /** Each is a stretch of the file without gaps. */
  stretches: DiffLine[][];
}

/** Tokens by the key of their line. */
export type Highlights = Map<string, Token[]>;

const LONGEST_LINE = 2000;

function highlight({ path, stretches }: HighlightRequest): Highlights {
  const highlights: Highlights = new Map();
  for (const stretch of stretches) {
    const leftOut = stretch.some(({ sign }) => sign === '-') ? ['+', '-'] : ['-'];
    for (const sign of leftOut) {
      const side = stretch.filter((line) => line.sign !== sign && line.text.length <= LONGEST_LINE);
      const isExcerpt = side[0]?.oldNumber !== 1 && side[0]?.newNumber !== 1;
      const tokens = tokenise(path, side.map(({ text }) => text).join('\n'), { isExcerpt });
      for (const [index, line] of side.entries()) {
        if (tokens[index]) highlights.set(keyOf(line), tokens[index]);
      }
    }
  }
  return highlights;
}

self.addEventListener('message', ({ data }: MessageEvent<HighlightRequest>) => {
  self.postMessage({ id: data.id, highlights: highlight(data) });
});
