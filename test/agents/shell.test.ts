import { expect, test } from "vitest";
import { purposeOf } from "../../src/core/activity/purpose";
import { shellAction } from "../../src/core/activity/shell";

test.each([
  [String.raw`cat my\ file.ts`, "my file.ts"],
  [String.raw`cat app/\(shop\)/\[id\].tsx`, "app/(shop)/[id].tsx"],
  [`cat src/"my file".ts`, "src/my file.ts"],
  [String.raw`cat "say \"hi\".txt"`, 'say "hi".txt'],
  [String.raw`Get-Content C:\shop\.env`, String.raw`C:\shop\.env`],
  [String.raw`Get-Content '\\server\été\a b.ts'`, String.raw`\\server\été\a b.ts`],
  [String.raw`Get-Content app\[id]\page.tsx`, String.raw`app\[id]\page.tsx`],
  [`bash -lc 'cat "my file.ts"'`, "my file.ts"],
  ["cat it's.txt", "it's.txt"],
])("%s reads one whole file", (command, path) => {
  expect(shellAction(command)).toEqual({ type: "read", path, whole: true });
});

test.each([
  ["cat -n cart.ts 2>/dev/null", { type: "read", path: "cart.ts", whole: true }],
  ["# Look first\ncd src && LANG=C timeout 5s cat cart.ts", { type: "read", path: "cart.ts", whole: true }],
  ["echo Cart; cat cart.ts", { type: "read", path: "cart.ts", whole: true }],
  ["cat cart.ts | wc -l", { type: "read", whole: false }],
  ["cat tax.ts cart.ts", { type: "read", whole: false }],
  ["cat tax.ts && cat cart.ts", { type: "read", whole: false }],
  ["tail cart.log -n 20", { type: "read", path: "cart.log", whole: false }],
  ["sed -n 1,20p cart.ts", { type: "read", path: "cart.ts", whole: false }],
  ["rg 'a > b' src", { type: "search", query: "rg 'a > b' src" }],
  ["sleep 2.5", { type: "bookkeeping" }],
  ["sleep 2 && make", { type: "command" }],
  ["sed -i s/a/b/ cart.ts", { type: "command" }],
  ["git log -n 3 cart.ts", { type: "command" }],
  ["cat tax.ts > cart.ts", { type: "command" }],
  ["echo a > tax.ts; cat tax.ts", { type: "command" }],
  ["cat tax.ts && rm tax.ts", { type: "command" }],
  ["find . -name '*.tmp' -delete", { type: "command" }],
])("%j is %j", (command, action) => {
  expect(shellAction(command)).toMatchObject(action);
});

test.each([
  ["git add -A && git -C shop commit -m Tax", "commit"],
  ["npm ci && npm run test", "tests"],
  ["cargo clippy", "checks"],
  ["test -f cart.ts", undefined],
  ["rm -r build", undefined],
  ["node seed.js --rows 5 --env test", undefined],
])("the purpose of %s is %s", (command, purpose) => {
  expect(purposeOf(command)).toBe(purpose);
});
