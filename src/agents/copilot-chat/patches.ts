// Each line of a chat's log changes one session object.
import { type Json, list } from "../kit/json";

const [WHOLE, SET, SPLICE, DELETE] = [0, 1, 2, 3];

type Container = Record<string, unknown>;

interface Patch {
  kind?: number;
  k?: unknown[];
  v?: unknown;
  i?: number;
}

const isContainer = (value: unknown): value is Container => typeof value === "object" && value !== null;

/** An index far past an array's end, or a key of its prototype, can only come from a damaged file. */
const isSound = (parent: Container, key: string): boolean =>
  Array.isArray(parent) ? /^\d+$/.test(key) && Number(key) <= parent.length : key !== "__proto__";

export function replay(patches: Json): Json {
  let root: unknown = {};
  for (const { kind, k, v, i } of list(patches) as Patch[]) {
    if (kind === WHOLE && isContainer(v)) root = v;
    const path = Array.isArray(k) ? k.filter((step) => !isContainer(step)).map(String) : [];
    const key = path.pop();
    const parent = path.reduce(
      (node, step) => (isContainer(node) && Object.hasOwn(node, step) ? node[step] : undefined),
      root,
    );
    if (key === undefined || !isContainer(parent) || !isSound(parent, key)) continue;

    if (kind === SET) parent[key] = v;
    if (kind === DELETE) delete parent[key];
    if (kind !== SPLICE) continue;
    const items: unknown[] = Array.isArray(parent[key]) ? parent[key] : [];
    if (typeof i === "number") items.splice(i);
    for (const item of Array.isArray(v) ? v : []) items.push(item);
    parent[key] = items;
  }
  return root as Json;
}
