import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { estimateText } from "../../src/core/estimate/estimate";
import { Home, prose, source } from "../support/home";

const UNFITTED = {
  Welsh: "Mae'r fasged yn ychwanegu'r dreth at gyfanswm yr archeb, ac wedyn mae'n dangos y pris i'r cwsmer. ",
  Zulu: "Inqola yengeza intela enanini eliphelele le-oda, bese ikhombisa ikhasimende intengo yokugcina. ",
  Georgian: "კალათა შეკვეთის ჯამს გადასახადს უმატებს და შემდეგ მომხმარებელს ფასს აჩვენებს. ",
  Tamil: "கூடை மொத்தத் தொகையுடன் வரியைச் சேர்த்து, பின்னர் வாடிக்கையாளருக்கு விலையைக் காட்டுகிறது. ",
  Amharic: "ጋሪው ግብሩን በጠቅላላው ዋጋ ላይ ይጨምራል ከዚያም ዋጋውን ለደንበኛው ያሳያል። ",
  Uyghur: "ھارۋا باجنى ئومۇمىي سوممىغا قوشىدۇ، ئاندىن باھانى خېرىدارغا كۆرسىتىدۇ. ",
};

test.each(Object.entries(UNFITTED))("the range holds for %s, which the fit has not seen", (_, sentence) => {
  const text = sentence.repeat(10);
  const { low, high } = estimateText(text, "gpt-5");
  expect(countTokens(text)).toSatisfy((tokens) => tokens >= low && tokens <= high);
});

test.each([prose(1000), source(100), `${prose(1000)} Ω`])("English and code keep a narrow range (%#)", (text) => {
  const { low, high } = estimateText(text, "opus");
  expect(high / low).toBeLessThan(2);
});

test("a total is as wide as its parts", async () => {
  const texts = [UNFITTED.Amharic.repeat(50), prose(100)];
  const { tokens } = await new Home()
    .api()
    .estimate({ parts: texts.map((text) => ({ text })), countAs: { model: "gpt-5" } });
  expect(tokens.high).toBeGreaterThan(countTokens(texts.join("")));
});
