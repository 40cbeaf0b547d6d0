// JSON with a checksum, as `["0123abcd",VALUE]`. Loading zlib or crypto for one would slow every hook call.

/** A multiple of four bytes, so that what follows can be read as words. */
const SEAL_BYTES = 12;

const sealOf = (checksum: number): string => `["${checksum.toString(16).padStart(8, "0")}",`;

export function seal(value: unknown): Buffer {
  const bytes = Buffer.from(`${sealOf(0)}${JSON.stringify(value)}]`);
  bytes.write(sealOf(checksumOf(bytes.subarray(SEAL_BYTES))));
  return bytes;
}

/** Nothing if the bytes are not as they were sealed. */
export function unseal(bytes: Buffer): unknown {
  const content = bytes.subarray(SEAL_BYTES);
  if (!content.length || bytes.toString("latin1", 0, SEAL_BYTES) !== sealOf(checksumOf(content))) return undefined;
  return JSON.parse(bytes.toString())[1];
}

/** Each step can be undone, so a change within one word always shows. Node's buffers begin on a word's boundary. */
function checksumOf(bytes: Buffer): number {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >>> 2);
  let sum = bytes.length;
  for (let index = 0; index < words.length; index++) {
    sum = Math.imul(sum ^ (words[index] as number), 0x2c1b3c6d);
    sum ^= sum >>> 15;
  }
  const rest = bytes.length % 4;
  return (sum ^ (rest && bytes.readUIntLE(bytes.length - rest, rest))) >>> 0;
}
