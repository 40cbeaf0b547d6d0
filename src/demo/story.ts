// An afternoon in a web shop's code, from a fresh session to the moment to leave it.
import { DAY, dayKey, HOUR, MINUTE, startOfWeek } from "../core/calendar";
import type { Demo, DemoBeat } from "./beats";
import { edit, PLAN, read, run, search, tests, todos, write } from "./props";
import { Recorder, type Setting, type ToolUse } from "./recorder";

const [OPUS, SONNET, HAIKU] = ["claude-opus-5-6", "claude-sonnet-5-6", "claude-haiku-4-5"];
const SPEEDS: Record<string, number> = { [OPUS]: 54, [SONNET]: 72, [HAIKU]: 128 };
const WORK = 11 * MINUTE;
/** Longer than the cache lasts. */
const COFFEE = 25 * MINUTE;

export function demo(home: string, now: number): Demo {
  const beats: DemoBeat[] = [];
  const setting = (project: string, session: string, model: string): Setting => {
    const cwd = `${home}/${project}`;
    const path = `${home}/.claude/projects/${cwd.replace(/[^A-Za-z0-9]/g, "-")}/${session}.jsonl`;
    return { beats, path, cwd, session, model, tokensPerSecond: SPEEDS[model] as number, fixedPrompt: 19_400 };
  };
  const start = now - WORK - COFFEE;
  beats.push({ time: start, path: `${home}/.claude/settings.json`, replace: '{"autoCompactWindow": 400000}' });
  earlierDays(setting, start);
  const agent = new Recorder(setting("shop", "cart-totals", OPUS), start);
  const project = agent.setting.cwd;
  for (const [chapter, tell] of [findTheFault, fixRounding, auditTheRest, fixCoupons, planCurrencies].entries()) {
    const tracker = {
      current_day: 410_000 + 102_500 * chapter,
      daily_limit: 2e6,
      current_week: 7.39e6 + 102_500 * chapter,
      weekly_limit: 1e7,
      week_reset: dayKey(startOfWeek(now, 1)),
    };
    beats.push({ time: agent.time, path: `${project}/State/token_tracker.json`, replace: JSON.stringify(tracker) });
    tell(agent);
  }
  writeFeed(new Recorder(setting("blog", "feed", SONNET), start + MINUTE));
  beats.push({ time: agent.time + COFFEE, path: agent.setting.path, append: "" });
  return { project, start, beats: beats.sort((a, b) => a.time - b.time) };
}

function findTheFault(agent: Recorder): void {
  agent.prompt("Cart totals are a cent off on some orders. Find out why", 0);
  agent.title("Fix cart totals");
  agent.respond("I’ll start with the cart and its tests.", read("src/cart/cart.ts", 16), read("test/cart.test.ts", 10));
  agent.respond("The rounding happens elsewhere.", search("toCents", 26));
  agent.respond("", read("src/pricing/rules.ts", 62));
  agent.respond(
    "",
    tests(61, "test/cart.test.ts > three items at 19.99 with tax\nAssertionError: expected 71.37 to be 71.36"),
  );
  agent.respond(
    "Each line is rounded before tax is added, and the sum is rounded again. With three or more lines the errors add up to a cent. Prices should stay in whole cents and be rounded once, on the total.",
  );
}

function fixRounding(agent: Recorder): void {
  const items = [
    "Keep prices in whole cents",
    "Round tax once, on the total",
    "Update the invoice lines",
    "Add regression tests",
  ];
  agent.prompt("Fix it properly, and add tests");
  agent.respond("I’ll do it in four parts.", todos(items, 0));
  agent.respond("", read("src/pricing/cents.ts", 9));
  agent.respond("", edit("src/pricing/cents.ts", 4), edit("src/cart/cart.ts", 3));
  agent.respond("", run("npx tsc --noEmit", ""));
  agent.respond("", todos(items, 1));
  agent.respond("", read("src/tax/tax.ts", 18));
  agent.respond("", edit("src/tax/tax.ts", 3));
  agent.respond(
    "",
    tests(60, "test/invoice.test.ts > lines add up to the total\nAssertionError: expected 7136 to be 71.36"),
  );
  agent.respond("The invoice still expects dollars.", todos(items, 2));
  agent.respond("", read("src/billing/invoice.ts", 21), read("src/pricing/rules.ts", 62));
  agent.respond("", edit("src/billing/invoice.ts", 4));
  agent.respond("", tests(62));
  agent.respond("", todos(items, 3));
  agent.respond("", write("test/rounding.test.ts"));
  agent.respond("", tests(71), todos(items, 4));
  agent.respond("Prices are now whole cents everywhere, and tax is rounded once. All 71 tests pass, nine of them new.");
}

function auditTheRest(agent: Recorder): void {
  agent.prompt("Could the same mistake be in shipping, refunds or reports? Check them in parallel");
  agent.respond(
    'ROUTE_DECISION task="Audit shipping fees" tier=light sensitivity=INTERNAL\n\nROUTE_DECISION task="Audit refunds" tier=deep sensitivity=INTERNAL\n\nROUTE_DECISION task="Audit sales reports" tier=standard sensitivity=INTERNAL',
    delegate(agent, "Audit shipping fees", { asked: "haiku", ran: HAIKU, files: 5 }),
    delegate(agent, "Audit refunds", { asked: "opus", ran: HAIKU, files: 8 }),
    delegate(agent, "Audit sales reports", { asked: "sonnet", ran: SONNET, files: 7 }),
  );
  agent.respond("Refunds round each line too.", read("src/payments/refund.ts", 19));
  agent.respond("", edit("src/payments/refund.ts", 3));
  agent.respond(
    "",
    tests(73),
    run('git commit -am "Round once, on the total"', "[main 4be1c07] Round once, on the total\n 7 files changed"),
  );
  agent.respond("Refunds had the same fault, which is now fixed and committed. Shipping and reports were right.");
}

function delegate(
  { setting }: Recorder,
  description: string,
  work: { asked?: string; ran: string; files: number },
): ToolUse {
  const prompt = `${description}: list every place that rounds a price before the total is known. Change nothing.`;
  const report = `${description}: ${work.files} files read.\n${search("Math.round", work.files * 3).output}`;
  const agentId = description.toLowerCase().replace(/\W/g, "");
  return {
    name: "Agent",
    input: { description, prompt, subagent_type: "general-purpose", model: work.asked },
    output: report,
    during(call, time) {
      const stem = `${setting.path.replace(/\.jsonl$/, "")}/subagents/agent-${agentId}`;
      const helper = new Recorder(
        {
          ...setting,
          path: `${stem}.jsonl`,
          agentId,
          model: work.ran,
          tokensPerSecond: SPEEDS[work.ran] as number,
          fixedPrompt: 11_700,
        },
        time,
      );
      setting.beats.push({
        time,
        path: `${stem}.meta.json`,
        replace: JSON.stringify({ toolUseId: call, requestShape: "foreground" }),
      });
      helper.prompt(prompt, 0.2);
      for (let file = 0; file < work.files; file++) helper.respond("", read(`src/audit/part${file}.ts`, 12 + file));
      helper.respond(report);
      return { endedAt: helper.time + 100, details: { agentId } };
    },
  };
}

function fixCoupons(agent: Recorder): void {
  agent.prompt("Stacked coupons can make a total negative. Cap them");
  agent.respond("", search("discount", 240));
  agent.respond("", read("src/coupons/stack.ts", 22));
  agent.respond("", edit("src/coupons/stack.ts", 3), write("test/coupons.test.ts"));
  agent.respond("", tests(79));
  agent.respond("A discount can no longer exceed the subtotal. Should free shipping count toward the cap?");
  agent.prompt("no");
  agent.respond("", read("src/shipping/fees.ts", 17));
  agent.respond("", edit("src/shipping/fees.ts"), edit("src/coupons/stack.ts"));
  agent.respond("", tests(81));
  agent.respond("", delegate(agent, "Review the coupon changes", { ran: OPUS, files: 3 }));
  agent.respond("Free shipping now stands outside the cap, and the review found nothing to change.");
}

function planCurrencies(agent: Recorder): void {
  const path = `${agent.setting.cwd}/docs/plans/currencies.md`;
  agent.prompt("Next we want to sell in euros and pounds. Write a plan");
  agent.respond("I’ll see what assumes dollars.", search("formatDollars", 48));
  agent.respond("", read("src/payments/charge.ts", 24), read("src/checkout/summary.tsx", 18));
  agent.respond("", read("src/orders/orders.ts", 22), read("src/orders/history.ts", 50), read("db/schema.ts", 55));
  agent.respond("", write(path, PLAN));
  agent.setting.beats.push({ time: agent.time, path, replace: PLAN });
  agent.respond(
    "The plan is in docs/plans/currencies.md. It has nine tasks, and the first three can run in parallel. Orders keep their exchange rate, so that refunds match the charge.",
  );
}

/** A second session, which fills its window unwatched. */
function writeFeed(agent: Recorder): void {
  agent.prompt("Add an RSS feed, and check that every old post renders in it");
  agent.title("Add a feed");
  for (let year = 2015; year < 2027; year++)
    agent.respond("", read(`src/posts/${year}.ts`, 156), { ...tests(year - 2000), seconds: 30 });
  agent.respond("The feed is there, and posts up to 2026 render. The images in them still have relative addresses.");
}

function earlierDays(setting: (project: string, session: string, model: string) => Setting, start: number): void {
  const jobs = [
    "Speed up the product search",
    "Retry failed webhooks",
    "Add a dark theme",
    "Upgrade the payment client",
    "Fix the flaky login test",
  ];
  for (let index = 1; index <= 26; index++) {
    const time = start - Math.ceil(index / 2) * DAY - (index % 2) * 3 * HOUR;
    if (new Date(time).getDay() === 0) continue;
    const agent = new Recorder(
      setting(["storefront", "warehouse", "admin"][index % 3] as string, `earlier-${index}`, index % 4 ? OPUS : SONNET),
      time,
    );
    agent.prompt(jobs[index % jobs.length] as string);
    for (let step = 0; step < 3 + ((index * 7) % 9); step++)
      agent.respond("", read(`src/part${step}.ts`, 30), edit(`src/part${step}.ts`));
    agent.respond("That is done, and the tests pass.");
  }
}
