import { mkdirSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { EVERYWHERE } from "../../src/agents/kit/agent";
import { runCheck } from "../../src/core/verdict/check";
import { expectGoldenReports, goldenHome, STORY_START } from "../support/golden";
import { Home, jsonLines, usage } from "../support/home";
import { startEngine } from "../support/live";
import { capture, captureNames, hasSharedData, reportsIn } from "../support/reference";
import { SAMPLES } from "../support/samples";

/** It stays open, so its rows stay in the write-ahead log. */
function database(home, name, tables) {
  mkdirSync(dirname(join(home.path, name)), { recursive: true });
  const connection = new DatabaseSync(join(home.path, name));
  onTestFinished(() => connection.close());
  connection.exec(`PRAGMA journal_mode = WAL; ${tables.map((table) => `CREATE TABLE ${table};`).join("")}`);
  const cell = (value) => (value?.constructor === Object ? JSON.stringify(value) : value);
  return (table, ...row) =>
    connection.prepare(`INSERT OR REPLACE INTO ${table} VALUES (${row.map(() => "?")})`).run(...row.map(cell));
}

function withSample(name, home = new Home()) {
  const [path, records] = SAMPLES[name](home);
  home.write(path, jsonLines(records));
  return home;
}

describe("Cursor", () => {
  const USER = ".config/Cursor/User";
  const stateOf = (home, folder = "globalStorage") =>
    database(home, `${USER}/${folder}/state.vscdb`, [
      "cursorDiskKV (key UNIQUE, value)",
      "ItemTable (key UNIQUE, value)",
    ]);

  test.each([
    [
      {
        promptTokenBreakdown: { totalUsedTokens: 68_000, maxTokens: 272_000 },
        contextTokensUsed: 5,
        contextTokenLimit: 10,
      },
      25,
      "reported",
    ],
    [
      {
        promptTokenBreakdown: { totalUsedTokens: 0 },
        contextTokensUsed: 64_000,
        contextTokenLimit: 128_000,
        contextUsagePercent: 3,
      },
      50,
      "reported",
    ],
    [{ contextUsagePercent: 70 }, 70, "estimated"],
  ])("a transcript is merged with meter %#", async (meter, percent, basis) => {
    const home = withSample("cursor");
    stateOf(home)("cursorDiskKV", "composerData:chat", Buffer.from(JSON.stringify({ name: "Cart totals", ...meter })));
    expect(await home.look()).toMatchObject({
      title: "Cart totals",
      context: { percent, basis },
      steps: [{ name: "Fix the cart" }],
    });
  });

  test("the meter is followed as it is written, builds a history, and no sign-in token leaves the file", async () => {
    const home = withSample("cursor");
    const put = stateOf(home);
    put("ItemTable", "cursorAuth/accessToken", "sign-in-token");
    const live = await startEngine(home);
    for (const percent of [20, 50]) {
      put("cursorDiskKV", "composerData:chat", { contextTokensUsed: percent * 1000, contextTokenLimit: 100_000 });
      await live.until(({ status }) => status.text).toContain(`${percent}% context`);
    }
    expect(live.snapshot.session.timeline.points).toHaveLength(2);
    expect(JSON.stringify(live.snapshot) + home.run(["doctor"]).stdout + home.stored()).not.toContain("sign-in-token");
  });

  test("a commit that becomes visible after its bytes were written is not missed", async () => {
    const home = withSample("cursor");
    const put = stateOf(home);
    const path = join(home.path, USER, "globalStorage/state.vscdb");
    const second = Math.ceil(Date.now() / 1000);
    const commitUnseen = (contextTokensUsed) => {
      new DatabaseSync(path).exec("PRAGMA wal_checkpoint(RESTART)");
      put("cursorDiskKV", "composerData:chat", { contextTokensUsed });
      for (const file of [path, `${path}-wal`]) utimesSync(file, second, second);
    };
    commitUnseen(20_000);
    const follower = await home.latest();
    commitUnseen(50_000);
    await follower.refresh();
    expect(runCheck({ session: follower.session() }, home.open().sharedFacts()).context.tokens).toBe(50_000);
  });

  test.each(["workspace", "global"])(
    "a chat with no transcript is found through the %s list, and read from its bubbles",
    async (list) => {
      const home = new Home();
      const put = stateOf(home);
      const external = pathToFileURL(home.project).href;
      home.write(`${USER}/workspaceStorage/w/workspace.json`, { folder: external });
      if (list === "workspace")
        stateOf(home, "workspaceStorage/w")("ItemTable", "composer.composerData", {
          allComposers: [{ composerId: "c", createdAt: 1 }],
        });
      const elsewhere = {
        composerId: "other",
        lastUpdatedAt: 9,
        workspaceIdentifier: { uri: { external: "file:///other" } },
      };
      put("ItemTable", "composer.composerHeaders", {
        allComposers: [elsewhere, list === "global" && { composerId: "c", workspaceIdentifier: { uri: { external } } }],
      });
      put("cursorDiskKV", "composerData:other", { contextTokensUsed: 1 });
      put("cursorDiskKV", "composerData:c", {
        contextTokensUsed: 9000,
        fullConversationHeadersOnly: [{ bubbleId: "1" }, { bubbleId: "2" }],
      });
      put("cursorDiskKV", "bubbleId:c:1", { type: 1, text: "Fix the cart" });
      put("cursorDiskKV", "bubbleId:c:2", {
        type: 2,
        toolFormerData: {
          name: "read_file_v2",
          params: '{"targetFile":"cart.ts"}',
          result: JSON.stringify({ contents: "total ".repeat(200) }),
        },
      });
      expect(await home.look()).toMatchObject({
        context: { tokens: 9000 },
        lowerBound: false,
        steps: [{ name: "Fix the cart", driver: "read of cart.ts" }],
      });
    },
  );

  test("the CLI's meter is read from its root blob", async () => {
    const home = withSample("cursor");
    const put = database(home, ".cursor/chats/hash/chat/store.db", ["meta (key, value)", "blobs (id, data)"]);
    put(
      "meta",
      "0",
      Buffer.from(JSON.stringify({ latestRootBlobId: "root", blobEncryptionKey: "blob-key" })).toString("hex"),
    );
    put("blobs", "root", Buffer.from([0x0a, 1, 0, 0x2a, 8, 0x08, 0xd0, 0x86, 0x03, 0x10, 0xc0, 0x9a, 0x0c]));
    expect((await home.look()).context).toMatchObject({ tokens: 50_000, window: 200_000, basis: "reported" });
    expect(home.stored()).not.toContain("blob-key");
  });

  test.each([
    ["cut inside a count gives no figure", [0x2a, 8, 0x08, 0xd0, 0x86], { basis: "signals" }, [/meter is damaged/]],
    ["with a group skips it", [0x0b, 0x08, 1, 0x0c, 0x2a, 4, 0x08, 0xd0, 0x86, 0x03], { tokens: 50_000 }, []],
  ])("a root blob %s", async (_, bytes, context, problems) => {
    const home = withSample("cursor");
    const put = database(home, ".cursor/chats/hash/chat/store.db", ["meta (key, value)", "blobs (id, data)"]);
    put("meta", "0", Buffer.from('{"latestRootBlobId":"root"}').toString("hex"));
    put("blobs", "root", Buffer.from(bytes));
    expect(await home.look()).toMatchObject({
      context,
      problems: problems.map((pattern) => ({ message: expect.stringMatching(pattern) })),
    });
  });

  test("a damaged database is named, and the transcript still shows", async () => {
    const home = withSample("cursor");
    home.write(`${USER}/globalStorage/state.vscdb`, "not a database ".repeat(100));
    expect(await home.look()).toMatchObject({
      title: "Fix the cart",
      problems: [{ message: expect.stringContaining("not a database") }],
    });
  });
});

test("OpenCode's rows are followed as they are updated in place, and a fork's copies are not spend", async () => {
  const home = new Home();
  const put = database(home, ".local/share/opencode/opencode.db", [
    "session_v2 (id UNIQUE, parent_id, directory, title, time_created, time_updated)",
    "session_message (id UNIQUE, session_id, type, seq, time_created, time_updated, data)",
  ]);
  const answer = (id, session, updated, output) =>
    put("session_message", id, session, "assistant", 1, 2000, updated, {
      time: { created: 2000 },
      content: [],
      tokens: { input: 5, output, reasoning: output, cache: { read: 95 } },
    });
  put("session_v2", "s", null, home.project, "Cart", 1000, 1000);
  answer("m", "s", 2000, 0);
  await home.usage();
  answer("m", "s", 3000, 50);
  put("session_v2", "fork", null, "/elsewhere", "Cart (fork)", 5000, 5000);
  answer("m_1", "fork", 3000, 50);
  expect((await home.usage()).totals).toMatchObject(usage(5, 95, 0, 100));
  expect(await home.look()).toMatchObject({ title: "Cart", context: { tokens: 200 } });
});

test.each([
  ["a title", "Cart", undefined, true],
  ["no title yet", "New session - 2026-12-01", undefined, false],
  ["an aborted response", "New session - 2026-12-01", { name: "MessageAbortedError" }, true],
  ["a refused request", "New session - 2026-12-01", { name: "APIError" }, false],
])("an OpenCode session with %s", async (_, title, error, isShort) => {
  const home = new Home();
  const put = database(home, ".local/share/opencode/opencode.db", [
    "session_v2 (id, parent_id, directory, title, time_created, time_updated)",
    "session_message (id, session_id, type, seq, time_created, time_updated, data)",
  ]);
  const common = { time: { created: 2000 }, model: { id: "gpt-5", providerID: "openai" }, cost: 0 };
  put("session_v2", "s", null, home.project, title, 1000, 1000);
  put("session_message", "a", "s", "assistant", 1, 2000, 2000, { ...common, tokens: { input: 1e6 } });
  put("session_message", "b", "s", "assistant", 2, 2000, 2000, { ...common, error });
  const { totals, ...spend } = await home.usage();
  expect(spend).toMatchObject({ responses: 1, cost: 1.25, costLowerBound: isShort });
  expect(Boolean(totals.lowerBound)).toBe(isShort);
});

test("every project's sessions are listed from OpenCode's and Cursor's databases, with their folders", () => {
  const home = withSample("cursor");
  const put = database(home, ".local/share/opencode/opencode.db", [
    "session_v2 (id, parent_id, directory, time_updated)",
    "session_message (session_id, time_created, time_updated)",
  ]);
  put("session_v2", "s", null, home.project, 1);
  put("session_v2", "child", "s", home.project, 1);
  put("session_v2", "t", null, "/blog", 1);
  const chat = (composerId, external) => ({ composerId, workspaceIdentifier: { uri: { external } } });
  database(home, ".config/Cursor/User/globalStorage/state.vscdb", ["ItemTable (key, value)"])(
    "ItemTable",
    "composer.composerHeaders",
    {
      allComposers: [
        chat("chat", pathToFileURL(home.project).href),
        chat("stored", "file:///blog"),
        chat("folderless"),
      ],
    },
  );
  const sessions = home.open().sessions.list(EVERYWHERE);
  expect(Object.fromEntries(sessions.map(({ key, source }) => [key, source.cwd]))).toStrictEqual({
    "opencode:s": home.project,
    "opencode:t": "/blog",
    "cursor:chat": home.project,
    "cursor:stored": "/blog",
    "cursor:folderless": undefined,
  });
});

test("OpenCode's golden reports", async () => {
  const home = goldenHome();
  const name = ".local/share/opencode/opencode.db";
  const put = database(home, name, [
    "session_v2 (id, parent_id, directory, title, time_created, time_updated)",
    "session_message (id, session_id, type, seq, time_created, time_updated, data)",
  ]);
  const message = (seq, type, data) =>
    put("session_message", `m${seq}`, "s", type, seq, STORY_START + seq, STORY_START + seq, data);
  put("session_v2", "s", null, home.project, "Cart total", STORY_START, STORY_START);
  message(1, "user", { time: { created: STORY_START + 1 }, text: "Fix the cart" });
  message(2, "assistant", {
    time: { created: STORY_START + 2, streamed: STORY_START + 2002 },
    model: { id: "claude-sonnet-4-5", providerID: "anthropic" },
    content: [{ type: "text", text: "Done." }],
    finish: "stop",
    tokens: { input: 5, output: 100, cache: { read: 9000, write: 500 } },
  });
  await expectGoldenReports("opencode", home, join(home.path, name));
});

describe.skipIf(!hasSharedData)("with the reference data", () => {
  test.each(captureNames(/^opencode/))("%s gives the totals that the model served", async (name) => {
    const { home, truth } = capture(name);
    expect((await home.usage()).totals).toEqual({ ...truth.expectedTotals, lowerBound: true });
    expect((await reportsIn(home)).filter(({ steps }) => !steps.length)).toEqual([]);
  });

  test("OpenCode's subagents are listed with the models that answered", async () => {
    const [{ routes }] = await reportsIn(capture("opencode-subagents").home);
    expect(routes.map(({ actualModel }) => actualModel)).toEqual(["claude-haiku-4-5", "claude-sonnet-4-5"]);
  });
});
