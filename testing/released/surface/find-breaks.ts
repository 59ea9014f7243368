import { alternativesOf, type Fields, type Shape } from './shape';

/** Whether a program sends the value or reads it. */
export type Direction = 'input' | 'output';

interface Place {
  path: string;
  direction: Direction;
}

const bare = (key: string) => key.replace(/\?$/, '');
const isOptional = (key: string) => key.endsWith('?');
const keyIn = (fields: Fields, key: string) =>
  Object.keys(fields).find((other) => bare(other) === bare(key));

function below({ path, direction }: Place, key: string): Place {
  const separator = path === '' || key === '[]' ? '' : '.';
  return { path: path + separator + bare(key), direction };
}

function breaksInFields(released: Fields, current: Fields, place: Place): string[] {
  const isInput = place.direction === 'input';
  const changed = Object.entries(released).flatMap(([key, shape]) => {
    const field = below(place, key);
    const now = keyIn(current, key);
    if (!now) return [`${field.path} is gone`];
    if (isInput && isOptional(key) && !isOptional(now)) return [`${field.path} is now required`];
    if (!isInput && !isOptional(key) && isOptional(now)) return [`${field.path} may now be absent`];
    return breaksIn(shape, current[now]!, field);
  });
  const demanded = Object.keys(current)
    .filter((key) => isInput && !isOptional(key) && !keyIn(released, key))
    .map((key) => `${below(place, key).path} is new and required`);
  return [...changed, ...demanded];
}

function breaksIn(released: Shape, current: Shape, place: Place): string[] {
  const [before, now] = [alternativesOf(released), alternativesOf(current)];
  if (before.includes('unknown')) return [];
  const isOutput = place.direction === 'output';
  const objects = now.filter((one) => typeof one !== 'string');
  const lost = before.flatMap((one) => {
    if (typeof one !== 'string') {
      const candidates = objects.map((fields) => breaksInFields(one, fields, place));
      const [closest] = candidates.sort((a, b) => a.length - b.length);
      return closest ?? [`${place.path} is no longer ${'[]' in one ? 'a list' : 'an object'}`];
    }
    const isKept = now.includes(one) || (one.startsWith('"') && now.includes('string'));
    return isKept || (isOutput && one === 'null') ? [] : [`${place.path} can no longer be ${one}`];
  });
  const isNewlyNull = isOutput && now.includes('null') && !before.includes('null');
  return isNewlyNull ? [...lost, `${place.path} may now be null`] : lost;
}

/** Each change that would break a program written against `released`. Additions are none. */
export function findBreaks(released: Fields, current: Fields, direction: Direction) {
  // A new command or procedure is free to require what it likes.
  const known = Object.entries(current).filter(([name]) => name in released);
  return [...new Set(breaksIn(released, Object.fromEntries(known), { path: '', direction }))];
}
