// What runs inside an agent's own process. It is apart from the list of agents, which would bring every reader along.
export { runExtension } from "./pi/extension";
