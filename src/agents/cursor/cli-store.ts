// The CLI keeps its meter in a protobuf blob. The row that names the blob also holds a key, which is never read out.
import { type Database, type QueryFormat, sayAt } from "../kit/agent";
import { count, type Json, parseJson, text } from "../kit/json";

const FIELDS = { tokenDetails: 5, time: 26, used: 1, window: 2 };
const FIXED_SIZES: Record<number, number> = { 1: 8, 5: 4 };

/** The last value of each field of a protobuf message: a number, or the bytes of a nested one. */
function fieldsOf(bytes: unknown): Map<number, number | Uint8Array> {
  const fields = new Map<number, number | Uint8Array>();
  if (!(bytes instanceof Uint8Array)) return fields;
  let offset = 0;
  const varint = (): number => {
    for (let [value, scale] = [0, 1]; ; scale *= 128) {
      const byte = bytes[offset++] ?? 0;
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  };
  while (offset < bytes.length) {
    const tag = varint();
    const [field, type] = [Math.floor(tag / 8), tag % 8];
    if (type === 0) fields.set(field, varint());
    else {
      const length = FIXED_SIZES[type] ?? varint();
      fields.set(field, bytes.subarray(offset, offset + length));
      offset += length;
    }
  }
  return fields;
}

function metaOf(database: Database): Json {
  const [row] = [...database.rows("SELECT value FROM meta WHERE key = '0'")];
  const { latestRootBlobId, name, lastUsedModel } = parseJson(Buffer.from(text(row?.value), "hex").toString()) ?? {};
  return { latestRootBlobId, name, lastUsedModel };
}

export const cliMeterFormat: QueryFormat = {
  kind: "query",
  keepsOnlyLatest: true,
  revision: metaOf,

  read(database, reading) {
    const { latestRootBlobId, name, lastUsedModel } = metaOf(database);
    const root = fieldsOf([...database.rows("SELECT data FROM blobs WHERE id = ?", text(latestRootBlobId))][0]?.data);
    const details = fieldsOf(root.get(FIELDS.tokenDetails));
    const say = sayAt(reading, Number(root.get(FIELDS.time)) || 0);
    if (text(name) !== "New Agent") say({ kind: "title", title: text(name) });
    if (!/^(default)?$/.test(text(lastUsedModel))) say({ kind: "model", model: text(lastUsedModel) });
    say({ kind: "window", tokens: count(details.get(FIELDS.window)) });
    say({ kind: "context", tokens: count(details.get(FIELDS.used)) });
  },
};
