// The moment that a refusal names in words, such as "9pm (Europe/Madrid)" or "Jul 25th, 2026 1:01 AM".
import { DAY, HOUR, MINUTE } from "../../core/calendar";

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"];
const DATE = String.raw`(?<month>${MONTHS.join("|")})[a-z]*\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? ?(?:(?<year>\d{4}),? ?)?`;
const WEEKDAY = `(?<weekday>${WEEKDAYS.join("|")})[a-z]*,? `;
const CLOCK = String.raw`(?:at )?(?<hour>\d\d?)(?=:\d\d|\s?[ap]m)(?::(?<minute>\d\d))?\s?(?<half>[ap]m)?`;
const LEAD = "(?:resets?|try again) (?:at |on )?";
const MOMENT = new RegExp(String.raw`${LEAD}(?:${WEEKDAY})?(?:${DATE})?(?:${CLOCK})?(?: ?\((?<zone>[\w/+-]+)\))?`, "i");
const DELAY = /(?:resets?|try again) in ((?:\d+ ?[dhm][a-z]*,? ?)+)/i;
const UNITS: Record<string, number> = { d: DAY, h: HOUR, m: MINUTE };

/** The first such moment after the refusal, or nothing. With no zone named, the machine's is meant. */
export function resetTimeIn(words: string, refusedAt: number): number | undefined {
  const delay = DELAY.exec(words)?.[1]?.toLowerCase();
  if (delay)
    return [...delay.matchAll(/(\d+) ?([dhm])/g)].reduce(
      (time, [, count, unit = ""]) => time + Number(count) * (UNITS[unit] ?? 0),
      refusedAt,
    );
  const parts = MOMENT.exec(words)?.groups;
  const offsetAt = parts && offsetsOf(parts.zone);
  if (!parts || !offsetAt || !(parts.hour || parts.day)) return undefined;
  // The words leave out the seconds, so the minute of the refusal itself is still to come.
  const from = refusedAt - MINUTE;
  return candidatesOnTheWall(parts, new Date(from + offsetAt(from)))
    .map((wall) => wall - offsetAt(wall - offsetAt(wall)))
    .find((time) => time > from);
}

/** Times as the zone's clocks show them, written as if they were UTC, the earliest first. */
function candidatesOnTheWall(parts: Record<string, string | undefined>, today: Date): number[] {
  const { month, day, year, weekday, hour = 0, minute = 0, half } = parts;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : Number(hour);
  const at = (years: number, months: number, days: number): number => Date.UTC(years, months, days, hours, +minute);
  const thisYear = today.getUTCFullYear();
  if (month)
    return (year ? [+year] : [thisYear, thisYear + 1]).map((each) =>
      at(each, MONTHS.indexOf(month.toLowerCase()), Number(day)),
    );
  return Array.from({ length: 8 }, (_, ahead) => at(thisYear, today.getUTCMonth(), today.getUTCDate() + ahead)).filter(
    (wall) => !weekday || WEEKDAYS[new Date(wall).getUTCDay()] === weekday.toLowerCase(),
  );
}

/** How far a zone's clocks are ahead of UTC at a time. Nothing for a zone that does not exist. */
function offsetsOf(timeZone: string | undefined): ((time: number) => number) | undefined {
  try {
    const format = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
    return (time) => {
      const [, sign = "", hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(format.format(time)) ?? [];
      return (sign === "-" ? -1 : 1) * (+hours * HOUR + +minutes * MINUTE);
    };
  } catch {
    return undefined;
  }
}
