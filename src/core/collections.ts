export function sum<T>(items: Iterable<T>, amount: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += amount(item);
  return total;
}

/** The first item with the highest score. */
export function maxBy<T>(items: Iterable<T | undefined>, score: (item: T) => number): T | undefined {
  let best: T | undefined;
  for (const item of items) if (item !== undefined && (best === undefined || score(item) > score(best))) best = item;
  return best;
}

export function addToGroup<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) addToGroup(groups, keyOf(item), item);
  return groups;
}

/** Appends, forgetting the oldest item once the list is full. */
export function pushBounded<T>(items: T[], item: T, limit: number): void {
  if (items.push(item) > limit) items.shift();
}

export const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)];

export function memoised<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

export const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;
