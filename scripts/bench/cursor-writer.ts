// Makes a Cursor database of 2 GB, then writes to it without rest. It needs a Node that has SQLite.
import { DatabaseSync } from "node:sqlite";

const [path = "", project] = process.argv.slice(2);
const database = new DatabaseSync(path);
database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; CREATE TABLE cursorDiskKV (key TEXT UNIQUE, value BLOB); CREATE TABLE ItemTable (key TEXT UNIQUE, value BLOB);
    WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 199999)
    INSERT INTO cursorDiskKV SELECT 'bubbleId:chat' || (i / 100) || ':' || (i % 100), json_object('type', 1 + (i % 100 > 0), 'text', hex(randomblob(50)), 'rest', hex(randomblob(5000))) FROM n;
    PRAGMA wal_checkpoint(TRUNCATE)`);
const set = (table: string, key: string, value: object): unknown =>
  database.prepare(`INSERT OR REPLACE INTO ${table} VALUES (?, ?)`).run(key, JSON.stringify(value));
const allComposers = Array.from({ length: 2000 }, (_, index) => ({
  composerId: `chat${index}`,
  lastUpdatedAt: 1e12 - index * 1e6,
  workspaceIdentifier: { uri: { external: `file://${project}` } },
}));
set("ItemTable", "composer.composerHeaders", { allComposers });
const fullConversationHeadersOnly = Array.from({ length: 100 }, (_, index) => ({ bubbleId: String(index) }));
const write = (): unknown =>
  set("cursorDiskKV", "composerData:chat0", {
    fullConversationHeadersOnly,
    lastUpdatedAt: Date.now(),
    contextTokensUsed: 50_000 + (Date.now() % 1000),
  });
write();
setInterval(write, 5);
console.log("ready");
