// The commands that share one lazily loaded bundle.
export { doctorCommand } from "./doctor";
export { estimateCommand } from "./estimate";
export { handoffCommand } from "./handoff";
export { reportCommand } from "./report";
export { routeCommand } from "./route";
export { wavesCommand } from "./waves";
