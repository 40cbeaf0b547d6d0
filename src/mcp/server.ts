// The tools' descriptions are in every request that the agent makes, so they are terse.
import { homedir } from "node:os";
import { resolve } from "node:path";
import { PassThrough } from "node:stream";
import { McpServer, type StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod/mini";
import type { PlanSource } from "../api/contract";
import type { Local, OpenLocal } from "../api/local";
import { causeOf } from "../core/errors";
import { parseRequest } from "../core/input/request";
import { expandHome } from "../core/paths";
import { MOST_TASKS } from "../core/plan/task";
import { requestShape } from "../core/routing/request";
import { oneLine } from "../core/text";
import { advisory } from "../present/advisory";
import { handoffText } from "../present/handoff-summary";
import { limitLine } from "../present/limits";
import { reportView } from "../present/report";
import { stepSummaryText } from "../present/report-text";
import { howToResume } from "../present/resuming";
import { answerSections, routeAnswerView } from "../present/routing";
import { textSections } from "../present/terminal";
import { wavesText } from "../present/waves";

const planFile = z.optional(z.string().check(z.describe("Path of a Markdown plan")));

type Answer<Input> = (input: Input, api: Local) => Promise<string>;

const warnings = (api: Local): string[] =>
  api.problemsWithInputs().map(({ path, message }) => oneLine(`Warning: ${path}: ${message}`));

function createServer(folder: string, open: OpenLocal): McpServer {
  const server = new McpServer({ name: "leeway", version: process.env.LEEWAY_VERSION ?? "" });
  const planAt = (path: string | undefined): PlanSource | undefined =>
    path ? { path: resolve(folder, path) } : undefined;

  function tool<Shape extends z.core.$ZodShape>(
    name: string,
    description: string,
    shape: Shape,
    answer: Answer<z.infer<z.ZodMiniObject<Shape>>>,
  ): void {
    const schema = z.strictObject({
      ...shape,
      session: z.optional(z.string().check(z.describe("Session id, if not this one"))),
    });
    const inputSchema = describedOnly(schema);
    const annotations = { readOnlyHint: name !== "hand_off", destructiveHint: false, openWorldHint: false };
    server.registerTool(name, { description, inputSchema, annotations }, async (sent, { mcpReq }) => {
      try {
        const { session, ...input } = parseRequest(schema, sent, `the call of ${name}`) as { session?: string };
        const api = open(folder, { meta: mcpReq._meta, named: session });
        return { content: [{ type: "text", text: await answer(input as never, api) }] };
      } catch (error) {
        return { content: [{ type: "text", text: causeOf(error) }], isError: true };
      }
    });
  }

  const work = { plan: planFile, tasks: z.optional(z.int().check(z.gte(0), z.lte(MOST_TASKS))) };
  tool(
    "check_budget",
    "Context and token budget left, and whether to start a new session. Use before large work.",
    work,
    async ({ plan, tasks }, api) => {
      const { check, session } = await api.check({ plan: planAt(plan), tasks });
      const limits = check.budget.limits.map((limit) => limitLine(limit, check.now));
      const lines = [advisory(check), ...limits.map(({ label, text }) => `${label}: ${text}`), ...warnings(api)];
      return [...lines, ...(session ? [`Session: ${session.title}`] : [])].join("\n");
    },
  );

  tool("step_summary", "Tokens by step in this session, and the best saving.", {}, async (_, api) =>
    stepSummaryText(reportView(await api.report({}))),
  );

  tool(
    "plan_waves",
    "Group a plan's tasks into waves that can run in parallel.",
    { plan: planFile },
    async ({ plan }, api) => wavesText(await api.waves({ plan: planAt(plan) })),
  );

  tool(
    "route_task",
    "Which model a subagent's task should go to, and whether its brief is safe to send.",
    requestShape,
    async (request, api) => {
      const answer = routeAnswerView(await api.route({ request }));
      return [textSections(answerSections(answer)), ...warnings(api)].join("\n");
    },
  );

  tool(
    "hand_off",
    "Preview a handoff to a new session. With write, save it.",
    {
      plan: planFile,
      notes: z.optional(z.string().check(z.describe("Decisions, dead ends and next steps, in under 200 words"))),
      write: z.optional(z.boolean()),
    },
    async ({ plan, notes, write = false }, api) => {
      const handoff = await api.handoff({ plan: planAt(plan), notes });
      if (!write) return handoffText(handoff, false);
      const saved = await api.saveHandoff(handoff);
      return `${handoffText(saved, true)}\n\nTell the user: ${howToResume(saved)}`;
    },
  );
  return server;
}

/** The SDK lists the schema but lets everything through, so that a refusal is worded as on the command line. */
function describedOnly(schema: z.ZodMiniType): StandardSchemaWithJSON {
  const describe = (): Record<string, unknown> => z.toJSONSchema(schema, { io: "input" });
  return { "~standard": { ...z.unknown()["~standard"], jsonSchema: { input: describe, output: describe } } };
}

export function serveMcp(folder: string, open: OpenLocal): void {
  // The SDK drops unanswered requests when its input ends, so it is never told. The process exits when no work is left.
  const input = process.stdin.pipe(new PassThrough(), { end: false });
  // The last request may lack its newline.
  process.stdin.once("end", () => input.write("\n"));
  serveStdio(() => createServer(resolve(expandHome(folder, homedir())), open), {
    transport: new StdioServerTransport(input),
  });
}
