// One identity for a folder, however an agent, an editor or a shell spelled it.
import { groupBy, maxBy } from "./collections";

const isWindowsPath = (path: string): boolean => /^(?:[a-z]:|\\\\|\/\/)/i.test(path);

/** Without the prefix that lifts Windows' limit on a path's length. */
export const withoutLongPrefix = (path: string): string =>
  path.replace(/^\\\\\?\\(UNC\\)?/i, (_, isShare) => (isShare ? "\\\\" : ""));

/** It ends in a slash, so that it begins the keys of all that is inside it. A Windows path ignores case anywhere. */
export function pathKey(path: string, ignoresCase: boolean): string {
  const plain = withoutLongPrefix(path).normalize("NFC").replaceAll("\\", "/");
  const key = `${plain.replace(/^\/\/wsl\$\//i, "//wsl.localhost/").replace(/\/$/, "")}/`;
  return ignoresCase || isWindowsPath(key) ? key.toLowerCase() : key;
}

/** Some agents put a whole path in lower case, so the spelling with most capitals is the user's own. */
const likeness = (path: string): number =>
  (path.match(/\p{Lu}/gu)?.length ?? 0) + Number(path.includes("\\")) / 2 + Number(path === path.normalize("NFC")) / 4;

/** For each of these paths, the spelling that stands for all those of its folder. */
export function usualSpellings(paths: string[], ignoresCase: boolean): Map<string, string> {
  return new Map(
    [...groupBy(paths, (path) => path && pathKey(path, ignoresCase)).values()].flatMap((alike) => {
      const usual = maxBy(alike.map(withoutLongPrefix).sort(), likeness) as string;
      return alike.map((path) => [path, usual] as const);
    }),
  );
}

export const expandHome = (path: string, home: string): string => path.replace(/^~(?=$|[\\/])/, () => home);
