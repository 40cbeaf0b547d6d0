import { join } from "node:path";
import { Machine } from "../../src/engine/machine/machine";
import { Project } from "../../src/engine/sessions/project";
import { SCRATCH } from "./rig";

export const emptyProject = (clock?: () => number, home = join(SCRATCH, "empty")): Project =>
  new Project(new Machine({ env: { HOME: home, USERPROFILE: home, LEEWAY_SYSTEM_ROOT: SCRATCH } }), [], clock);
