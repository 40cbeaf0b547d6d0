import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isSecret, isStrongSecret } from "../../src/core/privacy/detection";
import { detectByPattern, safeLabel } from "../../src/core/privacy/patterns";
import { redact } from "../../src/core/privacy/redact";
import { detectSensitive } from "../../src/core/privacy/scan";
import { DOUBTFUL, HARMLESS, marked, SURE, unmarked } from "../support/secret-lines";

async function check(text) {
  const secrets = (await detectSensitive(text)).filter(isSecret);
  const redacted = redact(text, secrets).replace(/\[redacted [^\]]+\]/g, "[redacted]");
  return { held: secrets.some(isStrongSecret), redacted };
}

const OVER_LINES = [
  "- name: DB_PASSWORD\n  value: «Vq7mLx29»\n",
  "password: |\n  «Vq7mLx29»\nport: 5432",
  "DB_PASS=«Vq7mLx29»\r\nDB_HOST=db",
  'password = """«Vq7mLx29\nZp4kTw81»"""',
  "mysql -u root \\\n  -p«Vq7mLx29» shop",
];

test.each([...SURE, ...OVER_LINES])("held and redacted: %s", async (line) => {
  expect(await check(unmarked(line))).toEqual({ held: true, redacted: marked(line) });
});

test.each([...DOUBTFUL, "here is my token\n\n«Zq7vKp2mWx9r»\nthanks"])("only redacted: %s", async (line) => {
  expect(await check(unmarked(line))).toEqual({ held: false, redacted: marked(line) });
});

test.each([...HARMLESS, `The manual's key is AKIA${"IOSFODNN7EXAMPLE"}`])("left alone: %s", async (line) => {
  expect(await check(line)).toEqual({ held: false, redacted: line });
});

test("a private key goes whole, and the words after it stay", async () => {
  const fence = (word) => `-----${word} RSA PRIVATE ${"KEY"}-----`;
  const key = [fence("BEGIN"), "MIIq7Lx29tRw".repeat(5), "Zk3Lq9Xw2Vb7".repeat(5), "Ab3=", fence("END")].join("\n");
  expect(await check(`Use\n${key}\nto log in`)).toEqual({ held: true, redacted: "Use\n[redacted]\nto log in" });
});

test("a key that only secretlint knows is found, however far into a text", async () => {
  const key = ["lin", "api", "Zk3Lq9Xw2Vb7Nm4Rt8Yp1Cs6Dg5Hj0AeUiOw41Kd"].join("_");
  expect(detectByPattern(`Use ${key}`)).toEqual([]);
  for (const opening of ["Use ", "and ".repeat(3995), "and ".repeat(9000)])
    expect(await check(`${opening}${key} now`)).toEqual({ held: true, redacted: `${opening}[redacted] now` });
});

test("no part of a planted value survives, wherever it is repeated", async () => {
  const run = (characters, minLength, maxLength) =>
    fc.string({ unit: fc.constantFrom(...characters), minLength, maxLength });
  const chunk = fc
    .tuple(run("!#$%&()*+,-./:;<=>?@[]^_{|}~", 0, 1), run("QZJVW", 1, 1), run("2346789", 1, 2), run("qzjvw", 1, 2))
    .map((parts) => parts.join(""));
  const values = fc.array(chunk, { minLength: 3, maxLength: 6 }).map((chunks) => chunks.join(""));
  const forms = fc.constantFrom(
    "DB_PASS=§",
    "password: §",
    '{"clientSecret": "§"}',
    "api_key = '§'",
    "The password is §.",
    "mysql -u root -p§ shop",
    "curl -u ada:§ localhost",
    "deploy --token § --force",
    "sshpass -p '§' ssh host",
    "redis-cli -a § ping",
  );
  await fc.assert(
    fc.asyncProperty(values, forms, async (value, form) => {
      const { redacted } = await check(`Try § first.\n${form}\nThen (§) again.`.replaceAll("§", () => value));
      expect(redacted).not.toMatch(/[QZJVW]\d|\d[qzjvw]/);
    }),
    { seed: 12, numRuns: 1500 },
  );
});

test("a random value far from any credential's name is left alone", async () => {
  const text = `Reset the password. ${"Then go on. ".repeat(12)}The build is Zq7vKp2mWx9r`;
  expect(await check(text)).toEqual({ held: false, redacted: text });
});

test("no word before a credential's name hides its value", async () => {
  const words = "public primary cache storage page next max first render has is show use require no host".split(" ");
  for (const word of words)
    for (const name of ["password", "pass", "secret", "token", "api_key"])
      for (const opening of [`${word}_${name}=`.toUpperCase(), `${word} ${name}: `, `${word}${name}: `])
        expect((await check(`${opening}Zq81xxLp`)).redacted).toBe(`${opening}[redacted]`);
});

describe("numbers with check digits", () => {
  // All are made up. A bare number, or one that fails its check, may be something else.
  test.each([
    ["Pay with «4716 2038 5591 7305»", true],
    ["The card is «4716203855917305»", true],
    ["Order «4716203855917305» has shipped", false],
    ["Send it to «GB90 ZZZZ 2048 1573 9204 61»", true],
    ["Send it to «DE66999204815739204617»", true],
    ["The holder is «99010219840317101X»", true],
    ["The holder is «990102198403171014»", false],
    ["Her number is «536-48-1927»", true],
  ])("%s is redacted (and held: %s)", async (line, held) => {
    expect(await check(unmarked(line))).toEqual({ held, redacted: marked(line) });
  });

  test.each([
    ["a card number with a wrong digit", "4716 2038 5591 7306"],
    ["a card number for tests", "4242 4242 4242 4242"],
    ["an account number with a wrong digit", "GB90 ZZZZ 2048 1573 9204 62"],
    ["a standard's example account", "GB82 WEST 1234 5698 7654 32"],
    ["a stock social security number", "123-45-6789"],
  ])("%s is left alone", async (_, text) => {
    expect(await check(text)).toEqual({ held: false, redacted: text });
  });
});

test.each([
  [`The id is «AKIA${"Q7ZL2XW9VB4NM8RT"}»`, true],
  [`Use «sk_${"test"}_Zk3Lq9Xw2Vb7Nm4Rt8Yp1Cs6»`, false],
  ["curl -u ada:'«Vq7mLx29»' localhost", true],
  ["psql postgres://ada:«Vq7mLx29»@db.shop.test/a@b", true],
])("value %# alone is redacted", async (line, held) => {
  expect(await check(unmarked(line))).toEqual({ held, redacted: marked(line) });
});

describe("a secret that is known from elsewhere in the text", () => {
  const LONG = "Zk3Lq9Xw2Vb7Nm4Rt8Yp1Cs6Dg5Hj0AeUiOw41KdVq7mLx29tRwB6hT5sPz8";
  const FAR = "Then go on. ".repeat(12);

  test.each([
    ["is found whole, however long", LONG, `«${LONG}»`],
    ["is found inside a longer word", "Vq7mLx29", "old«Vq7mLx29»new"],
    ["is found where a label cut it", "Vq7mLx29", "«Vq7mL»…"],
    ["takes no word that only begins like it", "Vq7mLx29", "Vq7mL or Vq7…"],
    ["takes no longer word, if it is a plain word", "sunflower", "sunflowers, bigsunflower or «sunflower»"],
  ])("%s", async (_, value, later) => {
    const line = `PGPASSWORD=«${value}»\n${FAR}${later}`;
    expect((await check(unmarked(line))).redacted).toBe(marked(line));
  });
});

describe("labels", () => {
  test.each([
    ["Mail ada@shop.test or call +44 20 7946 0958", "Mail [redacted e-mail address] or call [redacted phone number]"],
    ["Type Vq7mLx29, as in DB_PASS=Vq7mLx29", "Type [redacted credential], as in DB_PASS=[redacted credential]"],
    ["Add password: string to the form", "Add password: string to the form"],
    ["Try 9f86d081884c7d659a2feaa0c55ad015 there", "Try [redacted] there"],
    ["Try Zk3Lq9Xw2Vb7Nm4Rt8Yp1Cs6 there", "Try [redacted] there"],
    ["Rename calculateShippingCostForOrder", "Rename calculateShippingCostForOrder"],
    ["Run migrate-orders-from-2026-to-2027", "Run migrate-orders-from-2026-to-2027"],
    [`${"word ".repeat(15)}unfinished`, `${"word ".repeat(14)}word…`],
    [`See ${"x/".repeat(50)}`, `See ${"x/".repeat(37)}x…`],
    [`${"é".repeat(78)}🛒 and more`, `${"é".repeat(78)}…`],
  ])("%s", (text, label) => expect(safeLabel(text, 80)).toBe(label));
});

test.each([
  "a",
  "1",
  " ",
  "pass",
  "password=",
  'password="',
  "password: a ",
  "token is for ",
  "token Zq7vKp2mWx§ ",
  "a1B2,key,",
  "?token=a&",
  "://a:1/",
  "mysql ",
  "curl -u ",
  "echo ",
  "://a:",
  "eyJ-",
  "sk-",
  "a.a@",
  "-----BEGIN PRIVATE KEY-----",
  "DB_PASS=Vq7mLx§ ",
  `lin_api_${"Zk3Lq9Xw".repeat(4)}§ `,
])("400 KB of %j is scanned in moments", async (unit) => {
  const text = Array.from({ length: 400_000 / unit.length }, (_, index) => unit.replace("§", index)).join("");
  const before = process.cpuUsage();
  await detectSensitive(text);
  expect(process.cpuUsage(before).user / 1e6).toBeLessThan(3);
});
