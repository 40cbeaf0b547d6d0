// The tools' descriptions are in every request that the agent makes, so they are terse.
import { resolve } from "node:path";
import { McpServer, type StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod/mini";
import type { Json } from "../agents/kit/json";
import { type Project, readPlan } from "../api/scope";
import { refreshLimits } from "../cli/commands/check";
import { handOff, handoffText } from "../cli/commands/handoff";
import { projectAt } from "../cli/commands/invocation";
import { wavesOf, wavesText } from "../cli/commands/waves";
import { causeOf, inputError } from "../core/errors";
import { parseRequest } from "../core/input/request";
import { MOST_TASKS, planOfSize } from "../core/plan/task";
import { requestShape } from "../core/routing/request";
import { titleOf } from "../core/session/session";
import { oneLine } from "../core/text";
import { settingsPath } from "../engine/machine/settings-file";
import type { Follower } from "../engine/sessions/follower";
import { advisory } from "../present/advisory";
import { limitDetail } from "../present/figures";
import { percent, range } from "../present/format";
import { answerSections } from "../present/routing";
import { textSections } from "../present/terminal";
import { callingSession } from "./caller";

const RECENT_STEPS = 5;
const planFile = z.optional(z.string().check(z.describe("Path of a Markdown plan")));

type Answer<Input> = (input: Input, project: Project, follower: Follower | undefined) => Promise<string>;

function required(follower: Follower | undefined): Follower {
  if (!follower) throw inputError("There is no agent session in this folder");
  return follower;
}

/** What was not understood in the two files that an answer rests on. */
function warnings({ machine, tracker }: Project): string[] {
  return machine.problems
    .list()
    .filter(({ path }) => path === settingsPath(machine.store) || tracker.candidates.includes(path))
    .map(({ path, message }) => oneLine(`Warning: ${path}: ${message}`));
}

function createServer(folder: string): McpServer {
  const server = new McpServer({ name: "leeway", version: process.env.LEEWAY_VERSION ?? "" });
  const inFolder = (path: string | undefined): string | undefined => path && resolve(folder, path);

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
        const project = projectAt(folder);
        const follower = await callingSession(project, mcpReq._meta as Json | undefined, session);
        return { content: [{ type: "text", text: await answer(input as never, project, follower) }] };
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
    async ({ plan, tasks }, project, follower) => {
      await refreshLimits(project);
      const session = follower?.session();
      const check = project.check({
        session,
        plan: plan ? await readPlan(resolve(folder, plan)) : tasks ? planOfSize(tasks) : undefined,
      });
      const limits = check.budget.limits.map(
        (limit) => `${limit.label}: ${percent(limit.percent)} · ${limitDetail(limit, project.clock())}`,
      );
      return [advisory(check), ...limits, ...warnings(project), session && `Session: ${titleOf(session)}`]
        .filter(Boolean)
        .join("\n");
    },
  );

  tool("step_summary", "Tokens by step in this session, and the best saving.", {}, async (_, project, follower) => {
    const full = await project.open(required(follower).found, "full");
    const session = full.session();
    const { summary, steps, lowerBound, title } = project.report(full, session, project.check({ session }));
    const lines = steps
      .slice(-RECENT_STEPS)
      .map(({ number, name, tokens }) => ({ label: `${number}`, text: `${name} (${range(tokens, lowerBound)})` }));
    return (
      textSections([
        { title, lines: summary },
        { title: "Latest steps", lines },
      ]) || "There are no steps yet."
    );
  });

  tool(
    "plan_waves",
    "Group a plan's tasks into waves that can run in parallel.",
    { plan: planFile },
    async ({ plan }, project, follower) => wavesText(await wavesOf(project, follower, inFolder(plan))),
  );

  tool(
    "route_task",
    "Which model a subagent's task should go to, and whether its brief is safe to send.",
    requestShape,
    async (request, project, follower) => {
      const answer = await (await import("../api/route")).routeTask(project, follower, request);
      return [textSections(answerSections(answer)), ...warnings(project)].join("\n");
    },
  );

  tool(
    "hand_off",
    "Preview a handoff to a new session. With write, save it.",
    { plan: planFile, write: z.optional(z.boolean()) },
    async ({ plan, write = false }, project, follower) =>
      handoffText(await handOff(project, required(follower), inFolder(plan), write), write),
  );
  return server;
}

/** The SDK lists the schema but lets everything through, so that a refusal is worded as on the command line. */
function describedOnly(schema: z.ZodMiniType): StandardSchemaWithJSON {
  const describe = (): Record<string, unknown> => z.toJSONSchema(schema, { io: "input" });
  return { "~standard": { ...z.unknown()["~standard"], jsonSchema: { input: describe, output: describe } } };
}

export function serveMcp(folder: string): void {
  serveStdio(() => createServer(resolve(folder)));
}
