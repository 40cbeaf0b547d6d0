// Days are cut in the process's time zone. `Date` does that, daylight saving included, without the cost of `Intl`.

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const QUARTER_HOUR = 15 * MINUTE;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const startOfQuarter = (time: number): number => time - (time % QUARTER_HOUR);

export function startOfDay(time: number, daysLater = 0): number {
  const date = new Date(time);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + daysLater).getTime();
}

/** Weeks start on Monday. */
export function startOfWeek(time: number, weeksLater = 0): number {
  return startOfDay(time, 7 * weeksLater - ((new Date(time).getDay() + 6) % 7));
}

export function startOfMonth(time: number, monthsLater = 0): number {
  const date = new Date(time);
  return new Date(date.getFullYear(), date.getMonth() + monthsLater).getTime();
}

export const twoDigits = (value: number): string => String(value).padStart(2, "0");

export function dayKey(time: number): string {
  const date = new Date(time);
  return `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;
}

/** The start of a `YYYY-MM-DD` day, if there is such a day. */
export function parseDay(key: string): number | undefined {
  const time = new Date(`${key}T00:00:00`).getTime();
  return dayKey(time) === key ? time : undefined;
}
