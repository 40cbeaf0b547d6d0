import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { writeFiles } from "../../src/engine/platform/write";
import { Home } from "../support/home";
import { canMount, smallDisk } from "../support/small-disk";

const failure = (code) => Object.assign(new Error(code), { code });
const namesIn = (folder) => fs.readdirSync(folder, { recursive: true }).sort();

/** Runs `before` ahead of each real call, so that it can fail it or get in between. */
function intercept(name, before = () => {}) {
  const real = fs[name];
  const spy = vi.spyOn(fs, name).mockImplementation((...args) => {
    before(...args);
    return real(...args);
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  return spy;
}

test("new files and folders are private, and an old file keeps its mode and owner", () => {
  const home = new Home();
  const [old, fresh] = [home.write("old", "1"), join(home.path, "folder/new")];
  fs.chmodSync(old, 0o664);
  if (process.getuid() === 0) fs.chownSync(old, 1234, 5678);
  const { uid, gid, mode } = fs.statSync(old);
  writeFiles([old, fresh].map((path) => ({ path, content: "2" })));
  expect(fs.statSync(old)).toMatchObject({ uid, gid, mode });
  expect([fresh, join(fresh, "..")].map((path) => fs.statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
  expect(namesIn(home.path)).toEqual(["folder", "folder/new", "old", "shop"]);
});

test("a failure in the last step undoes a replacement, an overwrite, a creation and a removal", () => {
  const home = new Home();
  const [replaced, linked, removed, last] = ["a", "b", "c", "d"].map((name) => home.write(name, "old"));
  fs.linkSync(linked, join(home.path, "twin"));
  const names = namesIn(home.path);
  intercept("renameSync", (_, to) => {
    if (to === last) throw failure("EIO");
  });
  const writes = [replaced, linked, join(home.path, "x/y/z"), last].map((path) => ({ path, content: "longer" }));
  expect(() => writeFiles([{ path: removed, content: null }, ...writes])).toThrow(
    expect.objectContaining({ code: "EIO", path: last }),
  );
  expect(namesIn(home.path)).toEqual(names);
  expect(["a", "b", "c", "d", "twin"].map((name) => home.read(name))).toEqual(Array(5).fill("old"));
});

test("undoing keeps what someone else has written since", () => {
  const home = new Home();
  const [first, last] = ["a", "b"].map((name) => home.write(name, "old"));
  intercept("renameSync", (_, to) => {
    if (to !== last) return;
    home.write(first, "theirs");
    throw failure("EIO");
  });
  expect(() => writeFiles([first, last].map((path) => ({ path, content: "ours" })))).toThrow("EIO");
  expect(home.read(first)).toBe("theirs");
});

test("a file that cannot be put back is named, and its old content is kept", () => {
  const home = new Home();
  const paths = ["a", "b"].map((name) => home.write(name, "old"));
  intercept("renameSync", () => {
    if (home.read("a") === "new") throw failure("EIO");
  });
  expect(() => writeFiles(paths.map((path) => ({ path, content: "new" })))).toThrow(
    `${paths[0]} could not be put back`,
  );
  const copies = namesIn(home.path).filter((name) => name.endsWith(".tmp"));
  expect(copies.map((name) => home.read(name))).toEqual(["old"]);
});

test("removing a file that another writer has just removed is no failure", () => {
  const path = new Home().write("a", "old");
  intercept("renameSync", () => fs.unlinkSync(path));
  expect(() => writeFiles([{ path, content: null }])).not.toThrow();
});

test("a dangling chain of links below a linked folder is written and removed through", () => {
  const home = new Home();
  fs.mkdirSync(join(home.path, "dotfiles/agent"), { recursive: true });
  fs.symlinkSync("dotfiles/agent", join(home.path, "agent"));
  fs.symlinkSync("../next", join(home.path, "agent/settings"));
  fs.symlinkSync("later/real", join(home.path, "dotfiles/next"));
  const path = join(home.path, "agent/settings");
  writeFiles([{ path, content: "new", expected: null }]);
  expect(home.read("dotfiles/later/real")).toBe("new");
  writeFiles([{ path, content: null }]);
  expect([fs.existsSync(path), fs.readlinkSync(path)]).toEqual([false, "../next"]);
});

test.each(["", "much longer than before"])("a hard link sees the new content %j", (content) => {
  const home = new Home();
  const path = home.write("a", "before");
  fs.linkSync(path, join(home.path, "twin"));
  writeFiles([{ path, content }]);
  expect([home.read("twin"), namesIn(home.path)]).toEqual([content, ["a", "shop", "twin"]]);
});

test.each([
  ["EREADONLY", {}, (path) => fs.chmodSync(path, 0o444)],
  ["EREADONLY", { content: null }, (path) => fs.chmodSync(path, 0o444)],
  ["ECONFLICT", { expected: Buffer.from("odd") }],
  ["ECONFLICT", { expected: Buffer.from("odd"), content: null }],
  ["ECONFLICT", { expected: null }],
])("%s refuses %j", (code, options, prepare = () => {}) => {
  const home = new Home();
  const path = home.write("a", "old");
  prepare(path);
  expect(() => writeFiles([{ path, content: "new", ...options }])).toThrow(expect.objectContaining({ code, path }));
  expect([home.read(path), namesIn(home.path)]).toEqual(["old", ["a", "shop"]]);
});

test.each([
  ["ELOOP", "link", {}],
  ["EISDIR", "shop", {}],
  ["ESYMLINK", "absent", { noFollow: true }],
])("%s refuses a link to %s", (code, target, options) => {
  const path = join(new Home().path, "link");
  fs.symlinkSync(target, path);
  expect(() => writeFiles([{ path, content: "new", ...options }])).toThrow(expect.objectContaining({ code }));
});

test("a create-only write loses to a file that appears at the last moment", () => {
  const home = new Home();
  const path = join(home.path, "a");
  intercept("linkSync", () => home.write(path, "theirs"));
  expect(() => writeFiles([{ path, content: "ours", expected: null }])).toThrow("another program");
  expect(home.read(path)).toBe("theirs");
});

test("the file and its folder are flushed, unless it is disposable", () => {
  const path = join(new Home().path, "a");
  const flush = intercept("fsyncSync");
  writeFiles([{ path, content: "1", disposable: true }]);
  expect(flush).toHaveBeenCalledTimes(0);
  writeFiles([{ path, content: "2" }]);
  expect(flush).toHaveBeenCalledTimes(2);
});

test("a rename is tried again while Windows holds the file", () => {
  const home = new Home();
  const path = home.write("a", "old");
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  onTestFinished(() => platform.mockRestore());
  const refusals = ["EPERM", "EBUSY", "EACCES"];
  intercept("renameSync", () => {
    if (refusals.length) throw failure(refusals.pop());
  });
  writeFiles([{ path, content: "new" }]);
  expect([home.read(path), refusals]).toEqual(["new", []]);
});

test.skipIf(!canMount).each([false, true])("a full disk leaves the old file whole (hard link: %s)", async (linked) => {
  const home = new Home();
  const disk = await smallDisk(home, join(home.path, "disk"));
  const path = home.write(join(disk.path, "a"), "old");
  if (linked) fs.linkSync(path, join(disk.path, "twin"));
  disk.fill(16_384);
  const names = namesIn(disk.path);
  expect(() => writeFiles([{ path, content: "x".repeat(100_000) }])).toThrow(
    expect.objectContaining({ code: "ENOSPC" }),
  );
  expect([home.read(path), namesIn(disk.path)]).toEqual(["old", names]);
});
