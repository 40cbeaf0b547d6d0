// An agent uses all of a settings file or none of it, and each has its own idea of what JSON allows.
import { type ParseError, type ParseOptions, parse } from "jsonc-parser";
import { inputError } from "../../core/errors";
import { lineOf } from "../../core/input/json";
import type { Json } from "./json";

/** Throws where the agent would refuse the text. The reason never quotes it, since it may hold a secret. */
export type SettingsParser = (text: string) => Json;

export const jsonType = (value: unknown): string =>
  Array.isArray(value) ? "list" : value === null ? "null" : typeof value;

const jsonWith =
  (options: ParseOptions, name: string): SettingsParser =>
  (text) => {
    if (!text.trim()) return {};
    const errors: ParseError[] = [];
    const value = parse(text, errors, options);
    if (errors[0]) throw inputError(`line ${lineOf(text, errors[0])} is not valid ${name}`);
    if (jsonType(value) !== "object") throw inputError("it is not a JSON object");
    return value;
  };

export const plainJson = jsonWith({ disallowComments: true }, "JSON, which allows no comments or trailing commas");
export const commentedJson = jsonWith({}, "JSON, which allows no trailing commas");
export const relaxedJson = jsonWith({ allowTrailingComma: true }, "JSON");
