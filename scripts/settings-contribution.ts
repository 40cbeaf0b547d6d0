import { toJSONSchema } from "zod/mini";
import { SETTINGS, type Setting } from "../src/core/settings/schema";

export function settingsContribution(): object {
  const properties = Object.entries(SETTINGS as Record<string, Setting<unknown>>).map(([name, setting], order) => {
    const { $schema: _, maximum: __, ...schema } = toJSONSchema(setting.schema());
    const scope = setting.machine ? "machine" : setting.global ? "application" : "window";
    const description = `${setting.description}${setting.machine ? " In a remote window, set it on the Remote tab." : ""}`;
    return [`leeway.${name}`, { ...schema, default: setting.default, description, scope, order }];
  });
  return { title: "Leeway", properties: Object.fromEntries(properties) };
}
