import { basename, join } from "node:path";
import type { Preset } from "../../core/dispatch/vocabulary";
import type { Agent, HomeFolder } from "./agent";
import { lacksEditTool } from "./edit-tools";
import { frontMatterField, frontMatterValue } from "./front-matter";
import { settingsFolders } from "./paths";

/** Agent definitions written as Markdown with front matter. Where a name repeats, earlier folders come first. */
export function markdownPresets(home: HomeFolder, folders: string[]): Preset[] {
  const paths = folders.flatMap((folder) => home.files(folder, 2)).filter((path) => path.endsWith(".md"));
  return paths.map((path) => {
    const markdown = home.text(path) ?? "";
    const model = frontMatterField(markdown, "model");
    return {
      name: frontMatterField(markdown, "name") ?? basename(path).replace(/(\.agent)?\.md$/, ""),
      model: model === "inherit" ? undefined : model,
      effort: frontMatterField(markdown, "effort"),
      readOnly: lacksEditTool((name) => frontMatterValue(markdown, name)),
      changedAt: home.changedAt(path),
    };
  });
}

/** The presets in the `agents` folder of each of an agent's settings folders. */
export function presetsIn(
  inProject: string,
  configFolder: (home: HomeFolder) => string,
  read = markdownPresets,
): Agent["presets"] {
  return (home, projects) =>
    read(
      home,
      settingsFolders(projects, inProject, configFolder(home)).map((folder) => join(folder, "agents")),
    );
}
