import * as z from "zod/mini";
import { MODES, SENSITIVITIES } from "../dispatch/vocabulary";
import { parseRequest } from "../input/request";
import { candidateSchema } from "../settings/schema";

const level = z.optional(z.enum(["low", "medium", "high"]));
const flag = z.optional(z.boolean());

const subtaskShape = {
  brief: z.optional(z.string()),
  sensitivity: z.optional(z.enum(SENSITIVITIES)),
  task: z.optional(
    z.strictObject({
      uncertainty: level,
      errorCost: level,
      contextComplexity: level,
      verifiable: flag,
      sideEffects: flag,
      judgement: flag,
      criticalReview: flag,
    }),
  ),
  cascade: z.optional(z.strictObject({ isolated: flag, reversible: flag, externalEffects: flag, paidTools: flag })),
};

const partSchema = z.strictObject({
  ...subtaskShape,
  role: z.optional(z.string()),
  contextTokens: z.optional(z.number().check(z.gte(0))),
});

export const requestShape = {
  ...subtaskShape,
  host: z.optional(
    z.strictObject({
      mode: z.optional(z.enum(MODES)),
      default: z.optional(z.nullable(z.string())),
      candidates: z.optional(z.array(candidateSchema()).check(z.maxLength(1000))),
    }),
  ),
  parts: z.optional(z.array(partSchema).check(z.maxLength(20))),
  /** What every part would have to be given. */
  sharedContextTokens: z.optional(z.number().check(z.gte(0))),
};

const requestSchema = z.strictObject(requestShape);

export type Subtask = z.infer<typeof partSchema>;
export type RouteRequest = z.infer<typeof requestSchema>;

export const parseRouteRequest = (value: unknown): RouteRequest =>
  parseRequest(requestSchema, value, "the routing request");
