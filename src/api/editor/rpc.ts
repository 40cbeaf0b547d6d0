// Typed calls between the engine's thread, the extension host and its pages.
import { type BirpcReturn, createBirpc } from "birpc";

interface Port {
  postMessage(message: unknown): void;
  on(event: "message", listener: (message: unknown) => void): unknown;
}

interface Message {
  /** birpc's field for a thrown error. */
  e?: { name: string; message: string };
}

export function connect<Remote extends object, Local extends object>(
  port: Port,
  local: Local,
  events: (keyof Remote)[] = [],
): BirpcReturn<Remote, Local> {
  return createBirpc<Remote, Local>(local, {
    post: (message) => port.postMessage(message),
    on: (listener) => void port.on("message", listener),
    bind: "functions",
    eventNames: events,
    // Reading a long history can take any time, and a dead thread is noticed by its exit.
    timeout: -1,
    // A cloned error loses its name, which tells the user's mistakes from Leeway's.
    serialize: (message: Message) =>
      message.e ? { ...message, e: { name: message.e.name, message: message.e.message } } : message,
    deserialize: (message: Message) => (message.e ? { ...message, e: Object.assign(new Error(), message.e) } : message),
  });
}
