import { pushBounded } from "../../core/collections";
import { hash } from "../../core/hash";
import { type DocumentFormat, type LogFormat, logFormat, type Reading } from "../kit/agent";
import { count, isTrue, type Json, optional, text, time } from "../kit/json";
import { emptyTrail, trailing } from "../kit/rewinds";
import { noteModel, readAssistant } from "./assistant";
import { followBranch, markPlace } from "./branches";
import { readSignIn } from "./limits";
import { launchFolder, namesakeOf } from "./paths";
import { readQueueOperation, takeUnlogged, typedAhead } from "./queue";
import { type Lane, type Line, lineOf, type State } from "./state";
import { noteCompaction, noteTitle } from "./unlogged";
import { readCostState, readModelCall, readSpend } from "./usage";
import { readAttachment, readUser } from "./user";

const MOST_LANES = 32;
const REMEMBERED_RECORDS = 128;

/** In a subagent's own file every record is a side chain, and all are that file's main conversation. */
export const transcriptFormat = (hasSideChains: boolean): LogFormat<State> =>
  logFormat<State>({
    start: () => ({}),
    // Parts of "input_tokens", "aiTitle" and "Login successful". A search is fastest when its first letter is rare.
    markers: ['kens"', 'Title"', "Login s"],
    read(outer, state, reading) {
      noteMove(outer, state, reading);
      noteIdentity(outer, state, reading);
      // Some releases repeat a subagent's records inside the parent's progress records.
      const nested = text(outer.data?.type) === "agent_progress" ? outer.data?.message : undefined;
      const record = nested ?? outer;
      const sideChain = hasSideChains && !nested ? sideChainOf(record, state) : undefined;
      const thread = nested ? text(outer.data?.agentId) || text(outer.parentToolUseID) : sideChain;
      const lane: Lane = reading.usageOnly ? { thread, inputAt: 0 } : laneOf(state, thread);
      state.trail ??= emptyTrail();
      // The marker of a rewind has no time of its own.
      const at = record.rewound ? (lane.response?.timing.endedAt ?? 0) : time(record.timestamp ?? outer.timestamp);
      const line = lineOf(state, lane, at, trailing(state.trail, reading));

      if (record.aiTitle) noteTitle(state, reading);
      readSignIn(record, line);
      if (record.attachment && text(record.attachment.type) === "model_call")
        readModelCall(record.attachment, record, line);
      else if (text(record.type) === "cost-state") readCostState(record, state, reading);
      else if (reading.usageOnly) {
        if (text(record.type) === "assistant") readSpend(record, line);
        else if (record.compactMetadata) readSystem(record, line);
        else if (record.aiTitle || record.customTitle) readRecord(record, line);
      } else if (!isRepeat(record, state)) {
        remember(record, state);
        if (nested && !lane.lastUuid)
          line.say({ kind: "subagent-start", call: text(outer.parentToolUseID), child: thread });
        lane.lastUuid = optional(record.uuid) ?? lane.lastUuid;
        if (!thread) followBranch(record, state.trail, line);
        const hadQueue = Boolean(state.queue?.length);
        readRecord(record, line);
        if (!thread) markPlace(record, state.trail, line);
        if (line.forHandoff && (hadQueue || state.queue?.length))
          line.say({ kind: "queue", prompts: typedAhead(state) });
      }
    },
  });

export const launchFormat: DocumentFormat = {
  kind: "document",
  read(launch, { emit, source }) {
    emit({
      kind: "subagent-start",
      time: 0,
      call: text(launch.toolUseId),
      child: source.thread,
      background: text(launch.requestShape) === "background",
    });
  },
};

/** `/cd` files the transcript under its new folder, which tells it from the agent's own changes of directory. */
function noteMove({ cwd, relocatedCwd }: Json, state: State, { emit, source }: Reading): void {
  const folder = optional(relocatedCwd ?? cwd);
  if (!state.cwd || !folder || folder === (state.lastFolder ?? state.cwd)) return;
  state.lastFolder = folder;
  const moved = !namesakeOf(source.path, state.cwd) && namesakeOf(source.path, folder);
  if (!moved) return;
  state.cwd = moved;
  emit({ kind: "moved", time: 0, cwd: moved });
}

function noteIdentity(record: Json, state: State, { emit, source }: Reading): void {
  const session = optional(record.sessionId) ?? state.session;
  const version = optional(record.version) ?? state.version;
  const branch = optional(record.gitBranch) ?? state.branch;
  const isKnown = state.cwd && session === state.session && version === state.version && branch === state.branch;
  if (!record.cwd || isKnown) return;
  Object.assign(state, { session, version, branch, cwd: state.cwd ?? launchFolder(text(record.cwd), source.path) });
  emit({ kind: "identity", time: 0, session, version, branch, cwd: state.cwd, subagent: source.format === "subagent" });
}

/** Before subagents had ids, a side chain was told from its neighbours by following `parentUuid`. */
function sideChainOf(record: Json, { lanes }: State): string | undefined {
  if (!isTrue(record.isSidechain)) return undefined;
  const chains = lanes?.filter(({ thread }) => thread) ?? [];
  const parent = optional(record.parentUuid);
  const continued = parent ? (chains.find(({ lastUuid }) => lastUuid === parent) ?? chains.at(-1)) : undefined;
  return optional(record.agentId) ?? continued?.thread ?? (text(record.uuid) || "side");
}

function laneOf(state: State, thread: string | undefined): Lane {
  state.lanes ??= [{ inputAt: 0 }];
  let lane = state.lanes.find((known) => known.thread === thread);
  if (!lane) {
    lane = { thread, inputAt: 0 };
    state.lanes.push(lane);
    if (state.lanes.length > MOST_LANES) state.lanes.splice(1, 1);
  }
  return lane;
}

const messageHash = ({ uuid, message }: Json): number | undefined => (uuid && message ? hash(text(uuid)) : undefined);

function isRepeat(record: Json, { seen = [] }: State): boolean {
  const id = messageHash(record);
  return id !== undefined && seen.includes(id);
}

function remember(record: Json, state: State): void {
  const id = messageHash(record);
  if (id === undefined) return;
  state.seen ??= [];
  pushBounded(state.seen, id, REMEMBERED_RECORDS);
}

function readRecord(record: Json, line: Line): void {
  switch (text(record.type)) {
    case "assistant":
      if (!line.lane.thread) for (const prompt of takeUnlogged(line.state)) line.say(prompt);
      return readAssistant(record, line);
    case "user":
      return readUser(record, line);
    case "attachment":
      noteModel(line, text(record.attachment?.identity?.modelId), true);
      return readAttachment(record, line);
    case "system":
      return readSystem(record, line);
    case "queue-operation":
      if (!line.state.cwd) line.state.openedAt ??= line.time;
      return readQueueOperation(record, line.state);
    case "api-request":
      line.lane.request = { id: text(record.id), time: line.time };
      return line.say({ kind: "request" });
    case "ai-title":
      return line.say({ kind: "title", title: text(record.aiTitle) });
    case "custom-title":
      return line.say({ kind: "title", title: text(record.customTitle), byUser: true });
  }
}

function readSystem(record: Json, line: Line): void {
  const { lane, say } = line;
  const subtype = text(record.subtype);
  if (subtype === "api_error") lane.retried = true;
  if (subtype === "turn_duration" || (subtype === "stop_hook_summary" && !isTrue(record.preventedContinuation)))
    say({ kind: "turn-end" });
  if (record.contextUsage) say({ kind: "window", tokens: count(record.contextUsage.raw_max_tokens) });
  if (subtype === "compact_boundary") {
    const { trigger, preTokens, postTokens } = record.compactMetadata ?? {};
    noteCompaction(line);
    say({
      kind: "compaction",
      automatic: text(trigger) === "auto",
      heldTokens: count(preTokens) || undefined,
      keptTokens: count(postTokens) || undefined,
    });
  }
}
