import { unique } from "../collections";

export interface Task {
  /** Counted from 1 in the plan's order, finished tasks included. */
  number: number;
  /** What the plan itself calls it, such as "U1" or "Task 0". */
  label?: string;
  title: string;
  /** It is ticked, or its status says so. */
  done: boolean;
  /** Every file of it has been edited, which is weak evidence: `done` stays false. */
  looksDone?: boolean;
  /** Files, and folders ending in a slash. Empty when the plan does not say. */
  files: string[];
  /** The numbers of the tasks that it follows. */
  after: number[];
  /** The number of the first task of its phase, where the plan does not say what it follows. It follows all before that. */
  phaseStart?: number;
  /** The numbers of earlier tasks that bring in a name which it uses. */
  uses?: number[];
  /** The plan says that it comes first, last or in its turn. */
  keepsPlace?: boolean;
  /** The label of a task that it mentions in words that were not understood. */
  unclearMention?: string;
  /** What it says it follows, although the plan has no such task. These are not dependencies. */
  unknownReferences?: string[];
  line?: number;
}

export const MOST_TASKS = 2000;

export const unfinished = (tasks: Task[]): Task[] => tasks.filter((task) => !task.done);

/** The work that is still to come, as far as anyone can tell. */
export const remaining = (tasks: Task[]): Task[] => unfinished(tasks).filter((task) => !task.looksDone);

/** Parallel work needs evidence: the task's files, and no doubt about its order. */
export const runsAlone = ({ files, unclearMention, keepsPlace }: Task): boolean =>
  !files.length || unclearMention !== undefined || Boolean(keepsPlace);

/** A task as it is shown: "U1. Title". Where the plan gives no label, its place in the plan serves. */
export const taskName = ({ label, number, title }: Task): string => `${label ?? number}. ${title}`;

const EXTENSION =
  /\.(?:[cm]?[jt]sx?|json[cl5]?|ya?ml|toml|mdx?|py|rs|go|rb|java|kts?|swift|cs|cpp|cc|[ch]|hpp|php|exs?|heex|sh|ps1|sql|s?css|html?|vue|svelte|astro|xml|txt|ini|cfg|conf|lock|env|proto|graphql|prisma|tf|dart|lua|zig|scala|gradle|csproj|ipynb|svg|csv|mod)$/i;
const WITHOUT_EXTENSION = /(^|\/)(Makefile|Dockerfile|Gemfile|Justfile|LICENSE|\.(?:env|gitignore|npmrc|\w+rc)[\w.]*)$/;
const PRODUCT_NAME = /^(node|next|nuxt|vue|react|chart|three|express|d3|nest|alpine|ember|angular|solid)\.js$/i;
const USUAL_ROOT = /^(src|lib|app|apps|tests?|docs?|packages|scripts|cmd|pkg|internal|crates|backend|frontend|\.\w+)\//;

/** The paths that a text names. A folder needs its closing slash or a usual root, or "and/or" would be one. */
export function pathsIn(text: string): string[] {
  const paths = text.split(/[\s,;`"“”<>]+/).flatMap((word) => {
    if (word.length > 300 || word.includes("://")) return [];
    const path = word
      .replaceAll("\\", "/")
      .replace(/^[('@]+|^\.\//g, "")
      .replace(/(?:::|[:#]L?\d).*$/, "")
      .replace(/(?:'s)?[).:!?']*$/, "")
      .replace(/\/[^/]*[*{].*$/, "/");
    if (!/^[\p{L}\d_.~/[-][\p{L}\d_.@~/()[\]$+-]*$/u.test(path) || !/\p{L}/u.test(path) || PRODUCT_NAME.test(path))
      return [];
    if (WITHOUT_EXTENSION.test(path) || (EXTENSION.test(path) && !/^\.\w+$|^process\.env$/.test(path))) return [path];
    if (path.endsWith("/") && !path.startsWith("/")) return [path];
    return USUAL_ROOT.test(path) ? [/\.\w+$/.test(path) ? path : `${path}/`] : [];
  });
  return unique(paths);
}

/** Items of one section that could have been taken for tasks. `more` stands for all further sections. */
export interface LeftOut {
  heading: string;
  line: number;
  items: number;
  reason: "criteria" | "excluded" | "checks" | "about" | "dropped" | "other-form" | "more";
}

export interface Plan {
  /** Absent for a plan that lives only in the transcript, or is only a number of tasks. */
  path?: string;
  tasks: Task[];
  leftOut?: LeftOut[];
  /** The user chose it for the session. */
  isChosen?: boolean;
  /** Why its open tasks are not the session's work to come. */
  setAside?: "only-read" | "worked-through";
}

/** A plan of which only the size is known. */
export const planOfSize = (count: number): Plan => ({
  tasks: Array.from({ length: count }, (_, index) => ({
    number: index + 1,
    title: "",
    done: false,
    files: [],
    after: [],
  })),
});
