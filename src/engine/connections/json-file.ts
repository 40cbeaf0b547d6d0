import { getNodeValue } from "jsonc-parser";
import { type CommandAddition, type JsonAddition, namesLauncher } from "../../agents/kit/link";
import { asFound, type FileEditor, marked, type Receipt } from "./edit";
import { JsonText } from "./json-text";

const EMPTY = "{}\n";

export const jsonFile: FileEditor<JsonAddition & { file: string }> = {
  connect(text, additions, launcher, receipt) {
    const json = new JsonText(text?.trim() ? text : EMPTY, topLevelKeys(additions));
    const shown = additions.flatMap((addition) => addToJson(json, addition, launcher, receipt));
    const taken = additions.filter((addition) => isTaken(json, addition, launcher)).map(({ at }) => at.join("."));
    return { text: json.text, shown, taken };
  },

  disconnect(text, additions, launcher, receipt) {
    const json = new JsonText(text, topLevelKeys(additions));
    const shown = additions.flatMap((addition) => removeFromJson(json, addition, launcher, receipt));
    removeScaffolding(json, receipt);
    return { text: json.text === EMPTY ? asFound(EMPTY, receipt) : json.text, shown };
  },
};

const topLevelKeys = (additions: JsonAddition[]): string[] => additions.flatMap(({ at }) => at.slice(0, 1));

const describe = (sign: string, at: string[], value: unknown): string[] => [
  `  at ${at.join(".")}`,
  ...marked(sign, JSON.stringify(value, null, 2)),
];

const describeReplacement = (at: string[], before: string, after: string): string[] => [
  ...describe("-", at, before),
  ...marked("+", JSON.stringify(after)),
];

/** A property that would not run Leeway, such as a version, serves as well whoever wrote it. */
function isTaken(json: JsonText, { kind, at, value }: JsonAddition, launcher: string): boolean {
  const node = kind === "property" && namesLauncher(launcher, JSON.stringify(value)) && json.find(at);
  return node ? !namesLauncher(launcher, json.source(node)) : false;
}

function addToJson(json: JsonText, addition: JsonAddition, launcher: string, receipt: Receipt): string[] {
  const { at } = addition;
  const node = json.find(at);
  if (node && namesLauncher(launcher, json.source(node))) return [];
  if (node && addition.kind === "command") return wrapCommand(json, addition, receipt);
  if (node && addition.kind === "property") return [];

  for (let depth = 1; depth <= at.length; depth++) {
    if (json.find(at.slice(0, depth))) continue;
    json.append(
      at.slice(0, depth - 1),
      at[depth - 1],
      depth < at.length ? {} : addition.kind === "item" ? [] : addition.value,
    );
    receipt.created.push(at.slice(0, depth));
  }
  if (addition.kind === "item") json.append(at, undefined, addition.value);
  return describe("+", at, addition.value);
}

function wrapCommand(json: JsonText, { at, wrap }: CommandAddition, receipt: Receipt): string[] {
  const path = [...at, "command"];
  const node = json.find(path);
  if (node?.type !== "string" || wrap(node.value) === node.value) return [];
  if (json.source(node) !== JSON.stringify(node.value)) receipt.spelling = json.source(node);
  json.replace(node, JSON.stringify(wrap(node.value)));
  return describeReplacement(path, node.value, wrap(node.value));
}

function unwrapCommand(json: JsonText, { at, unwrap }: CommandAddition, { spelling }: Receipt): string[] {
  const path = [...at, "command"];
  const [property, node] = [json.find(at), json.find(path)];
  if (!property || node?.type !== "string") return [];
  const own = unwrap(node.value);
  if (own === node.value) return [];
  if (own === undefined) {
    json.remove(property);
    return describe("-", at, getNodeValue(property));
  }
  json.replace(node, spelling && JSON.parse(spelling) === own ? spelling : JSON.stringify(own));
  return describeReplacement(path, node.value, own);
}

function removeFromJson(json: JsonText, addition: JsonAddition, launcher: string, receipt: Receipt): string[] {
  if (addition.kind === "command") return unwrapCommand(json, addition, receipt);
  const { at } = addition;
  const node = json.find(at);
  if (!node) return [];
  const candidates = addition.kind === "item" ? (node.children ?? []) : [node];
  const ours = candidates.find((candidate) => namesLauncher(launcher, json.source(candidate)));
  if (!ours) return [];
  // A hook of the user's may since have been put into the same group.
  const neighbours =
    ours.children
      ?.map(({ children }) => children?.[1])
      .find((value) => addition.kind === "item" && value?.type === "array")?.children ?? [];
  const target =
    (neighbours.length > 1 && neighbours.find((each) => namesLauncher(launcher, json.source(each)))) || ours;
  const shown = describe("-", at, getNodeValue(target));
  json.remove(target);
  // Merging synced settings can leave an entry there twice.
  return [...shown, ...removeFromJson(json, addition, launcher, receipt)];
}

/** Lists and objects that Leeway made go once they are empty, and so does a header such as a version. */
function removeScaffolding(json: JsonText, { created, blank }: Receipt): void {
  for (const path of created.toReversed()) {
    const node = json.find(path);
    // A file that Leeway began and the user has added to still needs its header.
    const isNeeded =
      blank !== undefined && json.find([])?.children?.some(({ children }) => children?.[1]?.children?.length);
    if (node && (node.children ? !node.children.length : !isNeeded)) json.remove(node);
  }
}
