// Reads the user's models one by one. A model that drops out of the list would get the default clearance, or whichever
// a caller claims for it, so one that is in doubt stays in and is cleared for the least.
import { unique } from "../collections";
import { type Candidate, SENSITIVITIES, TIERS } from "../dispatch/vocabulary";
import { describeUnknownKeys, lastPart, likelyKey, quotedKey, spelling } from "../input/keys";
import { listed } from "../text";

export const MODELS = "routing.models";

/** Values by their settings' names, and a sentence on whatever was not taken as written. */
export interface Reading {
  values: Record<string, unknown>;
  notes: string[];
}

interface Field {
  expected: string;
  /** Undefined if the value does not fit. */
  read(value: unknown): string | undefined;
}

const TEXT: Field = { expected: "text", read: (value) => (typeof value === "string" ? value : undefined) };
const oneOf = (choices: readonly string[]): Field => ({
  expected: `one of ${choices.join(", ")}`,
  read: (value) => choices.find((choice) => typeof value === "string" && spelling(choice) === spelling(value)),
});

const FIELDS: Record<keyof Candidate, Field> = {
  id: TEXT,
  tier: oneOf(TIERS),
  clearance: oneOf(SENSITIVITIES),
  preset: TEXT,
  effort: TEXT,
};
const FIELD_NAMES = Object.keys(FIELDS);
const MEANT_AS_ID = ["id", "model", "modelId", "name"];
const MOST_NOTES = 8;

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
const publicOnly = (id: string): Candidate => ({ id, clearance: "PUBLIC" });

interface Entry {
  model?: Candidate;
  unknownKeys: string[];
  note?: string;
}

export function withReadModels(values: Record<string, unknown>): Reading {
  const written = values[MODELS];
  if (!isObject(written)) return { values, notes: [] };
  if (!Array.isArray(written)) {
    const ids = typeof written.id === "string" ? [written.id] : Object.keys(written).filter(Boolean);
    const note = `${MODELS} is not a list, so its models are cleared for PUBLIC data only.`;
    return { values: { ...values, [MODELS]: ids.map(publicOnly) }, notes: [note] };
  }
  const entries = written.map((entry, index) => readEntry(entry, `${MODELS}.${index}`));
  const unknown = entries.flatMap(({ unknownKeys }) => unknownKeys);
  const notes = entries.flatMap(({ note }) => note ?? []);
  if (notes.length > MOST_NOTES) notes.splice(MOST_NOTES, Infinity, "Further entries have such faults.");
  if (unknown.length) notes.unshift(`${describeUnknownKeys(unknown, (key) => likelyKey(lastPart(key), FIELD_NAMES))}.`);
  return { values: { ...values, [MODELS]: entries.flatMap(({ model }) => model ?? []) }, notes };
}

function readEntry(entry: unknown, place: string): Entry {
  if (!isObject(entry)) return inDoubt({ id: TEXT.read(entry) }, [`${place} is not an object`], []);
  const written = Object.entries(entry);
  const fields: Record<string, string | undefined> = {};
  const faults: string[] = [];
  for (const [name, { read, expected }] of Object.entries(FIELDS)) {
    const given = unique(written.filter(([key]) => spelling(key) === name).map(([, value]) => read(value)));
    if (given.length > 1) faults.push(`${place}.${name} is given twice`);
    else if (given[0] !== undefined) fields[name] = given[0];
    else if (given.length) faults.push(`${place}.${name} is not ${expected}`);
  }
  const strangers = written.filter(([key]) => !FIELD_NAMES.includes(spelling(key)));
  if (!fields.clearance && strangers.some(mayBeClearance)) faults.push(`the clearance of ${place} is not understood`);
  if (!fields.id) {
    faults.push(`${place}.id is missing`);
    fields.id = TEXT.read(written.find(([key]) => likelyKey(key, MEANT_AS_ID))?.[1]);
  }
  const unknownKeys = strangers.map(([key]) => `${place}.${key}`);
  if (faults.length || !fields.id) return inDoubt(fields, faults, unknownKeys);
  return { model: { ...fields, id: fields.id }, unknownKeys };
}

const mayBeClearance = ([key, value]: [string, unknown]): boolean =>
  likelyKey(key, FIELD_NAMES) === "clearance" || FIELDS.clearance.read(value) !== undefined;

function inDoubt(
  { id, ...fields }: Record<string, string | undefined>,
  faults: string[],
  unknownKeys: string[],
): Entry {
  const outcome = id ? `The model ${quotedKey(id)} is cleared for PUBLIC data only` : "An entry is left out";
  const model = id ? { ...fields, ...publicOnly(id) } : undefined;
  return { model, unknownKeys, note: `${outcome}, because ${listed(faults)}.` };
}

/** No setting but a model has an id. The quotes may be what is wrong with the text. */
const WRITTEN_ID = /\bid["'“”]?\s{0,20}[:=]?\s{0,20}["'“”]?(?<!id)([^\s"'“”,:{}][^\s"'“”,{}]{0,200})/gi;

/** For a text that cannot be read as settings, in which no clearance can be trusted. */
export function salvageModels(text: string): Reading {
  const ids = unique([...text.matchAll(WRITTEN_ID)].map(([, id = ""]) => id));
  if (!ids.length) return { values: {}, notes: [] };
  const note = "Until that is mended, the models named there are cleared for PUBLIC data only.";
  return { values: { [MODELS]: ids.map(publicOnly) }, notes: [note] };
}
