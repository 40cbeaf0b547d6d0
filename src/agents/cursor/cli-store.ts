// The CLI keeps its meter in a protobuf blob. The row that names the blob also holds a key, which is never read out.
import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";
import { causeOf, inputError } from "../../core/errors";
import { type Database, type QueryFormat, sayAt } from "../kit/agent";
import { amount, count, type Json, parseJson, text } from "../kit/json";

const FIELDS = { tokenDetails: 5, time: 26, used: 1, window: 2 };

/** The last value of each field of a protobuf message: a number, or the bytes of a nested one. */
function fieldsOf(bytes: unknown): Map<number, number | Uint8Array> {
  const fields = new Map<number, number | Uint8Array>();
  if (!(bytes instanceof Uint8Array)) return fields;
  const reader = new BinaryReader(bytes);
  try {
    while (reader.pos < reader.len) {
      const [field, type] = reader.tag();
      if (type === WireType.Varint) fields.set(field, Number(reader.uint64()));
      else if (type === WireType.LengthDelimited) fields.set(field, reader.bytes());
      else reader.skip(type, field);
    }
  } catch (error) {
    throw inputError(`its meter is damaged (${causeOf(error)})`);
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
    const say = sayAt(reading, amount(root.get(FIELDS.time)));
    if (text(name) !== "New Agent") say({ kind: "title", title: text(name) });
    if (!/^(default)?$/.test(text(lastUsedModel))) say({ kind: "model", model: text(lastUsedModel) });
    say({ kind: "window", tokens: count(details.get(FIELDS.window)) });
    say({ kind: "context", tokens: count(details.get(FIELDS.used)) });
  },
};
