// The files and tool output of a small web shop.
import type { ToolUse } from "./recorder";

const NOUNS = [
  "subtotal",
  "discount",
  "shipping",
  "tax",
  "coupon",
  "refund",
  "currency",
  "invoice",
  "quantity",
  "giftCard",
  "deposit",
];
const VERBS = ["apply", "round", "validate", "convert", "split", "merge", "format"];
const pick = (words: string[], index: number): string => words[index % words.length] as string;
const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join("\n");

function code(path: string, functions: number): string {
  return lines(functions, (index) => {
    const [noun, verb] = [pick(NOUNS, index + path.length), pick(VERBS, index * 3 + path.length)];
    return `/** Returns the cart with its ${noun} brought up to date. */
export function ${verb}${noun.charAt(0).toUpperCase()}${noun.slice(1)}(cart: Cart, rules: PricingRules): Cart {
  const lines = cart.lines.filter((line) => line.quantity > ${index % 3});
  const ${noun} = lines.reduce((total, line) => total + line.unitPrice * line.quantity, 0);
  if (${noun} < rules.minimum) throw new PricingError("${noun} is below the minimum", cart.id);
  return { ...cart, ${noun}: toCents(${noun} * rules.rate) };
}
`;
  });
}

const numbered = (text: string): string =>
  text
    .split("\n")
    .map((line, index) => `${index + 1}\t${line}`)
    .join("\n");

export const read = (file_path: string, functions: number): ToolUse => ({
  name: "Read",
  input: { file_path },
  output: numbered(code(file_path, functions)),
});

export const edit = (file_path: string, functions = 2): ToolUse => ({
  name: "Edit",
  input: { file_path, old_string: code(file_path, 1), new_string: code(`${file_path}.new`, functions) },
  output: `The file ${file_path} has been updated.`,
});

export const write = (file_path: string, content = code(file_path, 7)): ToolUse => ({
  name: "Write",
  input: { file_path, content },
  output: `File created at ${file_path}`,
});

export const run = (command: string, output: string, failed = false): ToolUse => ({
  name: "Bash",
  input: { command },
  output,
  failed,
  seconds: 7,
});

export const search = (pattern: string, hits: number): ToolUse => ({
  ...run(
    `rg -n "${pattern}"`,
    lines(
      hits,
      (index) =>
        `src/${pick(NOUNS, index)}/${pick(VERBS, index)}.ts:${17 + index * 3}:  const amount = ${pattern}(line.unitPrice * line.quantity);`,
    ),
  ),
  seconds: 0.4,
});

export function tests(passing: number, failure?: string): ToolUse {
  const passed = lines(
    Math.min(passing, 24),
    (index) =>
      ` ✓ test/${pick(NOUNS, index)}.test.ts > ${pick(VERBS, index)}s an order of ${index + 2} items (${3 + index} ms)`,
  );
  const result = failure ? `FAIL ${failure}\n\nTests: 1 failed, ${passing} passed` : `Tests: ${passing} passed`;
  return run("npm test", `${failure ? "Exit code 1\n" : ""}${passed}\n${result}`, failure !== undefined);
}

export const todos = (titles: string[], active: number): ToolUse => ({
  name: "TodoWrite",
  input: {
    todos: titles.map((content, index) => ({
      content,
      status: index < active ? "completed" : index === active ? "in_progress" : "pending",
    })),
  },
  output: "The task list is updated.",
});

const TASKS: [title: string, files: string, after?: string][] = [
  ["Add the Money type", "src/money/money.ts"],
  ["Keep a table of exchange rates", "src/money/rates.ts"],
  ["Add a currency column to orders", "db/0042_currency.sql"],
  ["Price the cart in Money", "src/cart/cart.ts", "Task 1"],
  ["Convert shipping fees", "src/shipping/fees.ts", "Tasks 1 and 2"],
  ["Show the currency at checkout", "src/checkout/summary.tsx", "Task 1"],
  ["Charge in the buyer’s currency", "src/payments/charge.ts", "Tasks 3 and 4"],
  ["Refund at the original rate", "src/payments/charge.ts"],
  ["Print the currency on invoices", "src/billing/invoice.ts", "Task 4"],
];

export const PLAN = `# Selling in several currencies\n\n${TASKS.map(
  ([title, files, after], index) =>
    `### Task ${index + 1}: ${title}\n\n**Files:** \`${files}\`\n${after ? `\nDepends on ${after}.\n` : ""}\nWrite the failing test first, then make it pass.\n`,
).join("\n")}`;
