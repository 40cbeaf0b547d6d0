/** FNV-1a. It tells texts apart and protects nothing; loading `node:crypto` would slow every hook call. */
export function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  return value >>> 0;
}

/** A short file name that stands for a longer key. */
export const fingerprint = (key: string): string =>
  `${hash(key).toString(36)}-${hash(`${key.length}${key}`).toString(36)}`;
