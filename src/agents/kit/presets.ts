import { basename } from "node:path";
import type { Preset } from "../../core/dispatch/vocabulary";
import type { HomeFolder } from "./agent";

/** Agent definitions written as Markdown with front matter. Where a name repeats, earlier folders come first. */
export function markdownPresets(home: HomeFolder, folders: string[]): Preset[] {
  const paths = folders.flatMap((folder) => home.files(folder, 2)).filter((path) => path.endsWith(".md"));
  return paths.map((path) => {
    const frontMatter = /^---[ \t\r]*\n([\s\S]*?)\n---/.exec(home.text(path) ?? "")?.[1] ?? "";
    const field = (name: string): string | undefined =>
      new RegExp(`^${name}:[ \\t]*["']?([^\\s"'#]+)`, "m").exec(frontMatter)?.[1];
    const model = field("model");
    return {
      name: field("name") ?? basename(path).replace(/(\.agent)?\.md$/, ""),
      model: model === "inherit" ? undefined : model,
      effort: field("effort"),
      changedAt: home.changedAt(path),
    };
  });
}
