// What the user's latest sessions have shown, kept for the advice on later ones.
import { type Habits, habitOf } from "../../core/context/habits";
import type { Session } from "../../core/session/session";
import type { Store } from "../platform/store";

const MOST_SESSIONS = 50;

export const readHabits = (store: Store): Habits => store.readCache("habits") ?? {};

export function rememberHabits(store: Store, sessions: Session[], now: number, known = readHabits(store)): void {
  const news = sessions
    .filter(({ partial }) => !partial)
    .map((session) => [session.key, habitOf(session, now)] as const)
    .filter(([key, habit]) => JSON.stringify(habit) !== JSON.stringify(known[key]));
  if (!news.length) return;
  const habits = Object.entries({ ...known, ...Object.fromEntries(news) });
  store.writeCache("habits", Object.fromEntries(habits.slice(-MOST_SESSIONS)));
}
