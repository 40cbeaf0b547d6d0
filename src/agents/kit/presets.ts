import { basename, join } from "node:path";
import type { Preset } from "../../core/dispatch/vocabulary";
import type { Agent, HomeFolder } from "./agent";
import { lacksEditTool } from "./edit-tools";
import { frontMatterField, frontMatterValue } from "./front-matter";
import { settingsFolders } from "./paths";

/** Agent definitions written as Markdown with front matter. Where a name repeats, earlier folders come first. */
export function markdownPresets(home: HomeFolder, folders: string[]): Preset[] {
  const files = folders.flatMap((folder, place) =>
    home.files(folder, 2).flatMap((path) => (path.endsWith(".md") ? { path, earlier: folders.slice(0, place) } : [])),
  );
  return files.map(({ path, earlier }) => {
    const markdown = home.text(path) ?? "";
    const model = frontMatterField(markdown, "model");
    return {
      name: frontMatterField(markdown, "name") ?? basename(path).replace(/(\.agent)?\.md$/, ""),
      model: model === "inherit" ? undefined : model,
      effort: frontMatterField(markdown, "effort"),
      readOnly: lacksEditTool((name) => frontMatterValue(markdown, name)),
      // An earlier folder may since have lost a definition that hid this one.
      changedAt: Math.max(...[path, ...earlier].map((each) => home.changedAt(each))),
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
