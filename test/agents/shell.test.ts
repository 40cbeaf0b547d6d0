import { expect, test } from "vitest";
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
