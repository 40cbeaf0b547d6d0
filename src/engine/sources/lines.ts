import { LARGEST_RECORD } from "../platform/files";

export interface LineHandler {
  /** With markers, only lines that hold one are delivered, and the rest are not even found. */
  markers?: Buffer[];
  line(bytes: Buffer): void;
  oversized(): void;
}

const NEWLINE = 10;
/** The rarest in transcripts come first. */
const RARE_BYTES = Buffer.from("zqjxLk_vwbyg");
/** Node finds a pattern up to this long by skipping to its first byte, which is fastest when that byte is rare. */
const LONGEST_PROBE = 7;

const probes = new WeakMap<Buffer, { probe: Buffer; lead: number }>();

function probeOf(marker: Buffer): { probe: Buffer; lead: number } {
  let known = probes.get(marker);
  if (!known) {
    const rarest = RARE_BYTES.find((byte) => marker.subarray(0, -2).includes(byte));
    const lead = rarest ? marker.indexOf(rarest) : 0;
    known = { probe: rarest ? marker.subarray(lead, lead + LONGEST_PROBE) : marker, lead };
    probes.set(marker, known);
  }
  return known;
}

function findMarker(bytes: Buffer, marker: Buffer, from: number): number {
  const { probe, lead } = probeOf(marker);
  for (let hit = bytes.indexOf(probe, from + lead); hit >= 0; hit = bytes.indexOf(probe, hit + 1)) {
    let matched = 0;
    while (matched < marker.length && bytes[hit - lead + matched] === marker[matched]) matched++;
    if (matched === marker.length) return hit - lead;
  }
  return -1;
}

/** Cuts bytes that arrive in any pieces into lines, holding at most one record in memory. */
export class LineSplitter {
  #parts: Buffer[] = [];
  /** How many bytes have come since the last newline. */
  unfinishedBytes = 0;

  /** `skipping` says that the bytes begin inside a line that has been given up. */
  constructor(
    private readonly handler: LineHandler,
    public skipping = false,
  ) {}

  push(chunk: Buffer): void {
    let start = 0;
    if (this.unfinishedBytes || this.skipping) {
      start = chunk.indexOf(NEWLINE) + 1;
      this.#hold(start ? chunk.subarray(0, start) : chunk);
      if (!start) return;
      const line = this.takeUnfinished();
      if (line) this.#deliver(line);
      this.skipping = false;
    }
    const end = Math.max(start, chunk.lastIndexOf(NEWLINE) + 1);
    this.#deliver(chunk.subarray(start, end));
    if (end < chunk.length) this.#hold(chunk.subarray(end));
  }

  takeUnfinished(): Buffer | undefined {
    const line = this.#parts.length ? Buffer.concat(this.#parts) : undefined;
    this.#parts = [];
    this.unfinishedBytes = 0;
    return line;
  }

  #hold(bytes: Buffer): void {
    if (this.skipping) return;
    this.unfinishedBytes += bytes.length;
    if (this.unfinishedBytes <= LARGEST_RECORD + 1) this.#parts.push(Buffer.from(bytes));
    else {
      this.#parts = [];
      this.unfinishedBytes = 0;
      this.skipping = true;
      this.handler.oversized();
    }
  }

  #deliver(lines: Buffer): void {
    const { markers } = this.handler;
    const hits = markers?.map((marker) => findMarker(lines, marker, 0));
    for (let start = 0; start < lines.length;) {
      let inside = start;
      if (markers && hits) {
        inside = lines.length;
        for (let index = 0; index < hits.length; index++) {
          let hit = hits[index] as number;
          if (hit >= 0 && hit < start) hit = hits[index] = findMarker(lines, markers[index] as Buffer, start);
          if (hit >= 0 && hit < inside) inside = hit;
        }
        if (inside === lines.length) return;
        start = lines.lastIndexOf(NEWLINE, inside) + 1;
      }
      const end = lines.indexOf(NEWLINE, inside);
      this.handler.line(lines.subarray(start, end));
      start = end + 1;
    }
  }
}
