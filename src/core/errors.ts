/** The user's input is at fault, and the message says how. */
export const inputError = (message: string): Error => Object.assign(new Error(message), { name: "InputError" });

export const isInputError = (error: unknown): error is Error => error instanceof Error && error.name === "InputError";

export const errorCode = (error: unknown): string | undefined => (error as { code?: string } | null)?.code;

/** The code of the error for a question that needs a session, where there is none. */
export const NO_SESSION = "ENOSESSION";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EISDIR: "it is a folder",
  ENOTDIR: "part of the path is not a folder",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EROFS: "the disk is read-only",
  ELOOP: "its symbolic links form a loop",
};

export function causeOf(error: unknown): string {
  return CAUSES[errorCode(error) ?? ""] ?? (error instanceof Error ? error.message : String(error));
}

/** Something that Leeway could not read or write, while everything else went on. */
export interface Problem {
  path: string;
  message: string;
}
