import * as z from "zod/mini";
import { inputError } from "../errors";
import { candidateSchema } from "../settings";
import { MODES, SENSITIVITIES } from "./vocabulary";

const level = z.optional(z.enum(["low", "medium", "high"]));
const flag = z.optional(z.boolean());

const subtaskShape = {
  brief: z.optional(z.string()),
  sensitivity: z.optional(z.enum(SENSITIVITIES)),
  task: z.optional(
    z.object({
      uncertainty: level,
      errorCost: level,
      contextComplexity: level,
      verifiable: flag,
      sideEffects: flag,
      judgement: flag,
      criticalReview: flag,
    }),
  ),
  cascade: z.optional(z.object({ isolated: flag, reversible: flag, externalEffects: flag, paidTools: flag })),
};

const partSchema = z.object({
  ...subtaskShape,
  role: z.optional(z.string()),
  contextTokens: z.optional(z.number().check(z.gte(0))),
});

export const requestShape = {
  ...subtaskShape,
  host: z.optional(
    z.object({
      mode: z.optional(z.enum(MODES)),
      default: z.optional(z.nullable(z.string())),
      candidates: z.optional(z.array(candidateSchema())),
    }),
  ),
  parts: z.optional(z.array(partSchema).check(z.maxLength(20))),
  /** What every part would have to be given. */
  sharedContextTokens: z.optional(z.number().check(z.gte(0))),
};

const requestSchema = z.object(requestShape);

export type Subtask = z.infer<typeof partSchema>;
export type RouteRequest = z.infer<typeof requestSchema>;

/** The message names the field but never its value, which could be a secret. */
export function parseRouteRequest(value: unknown): RouteRequest {
  const result = requestSchema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const wanted =
    issue?.code === "invalid_value"
      ? `one of ${issue.values.join(", ")}`
      : issue?.code === "invalid_type"
        ? `of type ${issue.expected}`
        : "within its limits";
  throw inputError(`In the routing request, ${issue?.path.join(".") || "the whole"} must be ${wanted}`);
}
