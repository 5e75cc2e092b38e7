import type { InvoiceInput } from "../invoicing/InvoicingClient.js";

export type Values = Partial<InvoiceInput & { invoiceId: string }>;

const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
export const MONTHS =
  "january february march april may june july august september october november december".split(" ");

const NUMBER = String.raw`-?\d+(?:\.\d+)?|${NUMBERS.join("|")}`;
const MONTH = MONTHS.flatMap((month) => [month, month.slice(0, 3)]).join("|");
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
const YEAR = String.raw`(?:,? (?<year>\d{4}))?`;

/** Words that carry no value. Any other word that is left over stops the request. */
const GLUE =
  /\b(?:a|an|the|it|its|it's|that|this|them|is|be|should|was|to|for|of|on|at|by|as|and|with|make|change|set|use|try|meant|i|e-?mail|send|address|invoice|order|paid|due|date|instead|again|please|thanks|thank you)\b(?!')/gi;

/** A name runs until a word like these. */
const AFTER_NAME = String.raw`(?:for|due|at|on|to|and|or|but|not|is|was|if|it|them|that|this|me|again|instead|please|e-?mail|(?:a|${NUMBER}) days?)\b`;
const NAME_WORD = String.raw`(?!${AFTER_NAME})[\p{L}&][\p{L}\d&'-]*(?![\p{L}\d&'-]|\S*@)`;
export const NAME = `(?<name>${NAME_WORD}(?: ${NAME_WORD}){0,3})`;

type Found = Record<string, string | undefined>;

const twoDigits = (value: number | string): string => String(value).padStart(2, "0");
const toNumber = (text = ""): number =>
  /\d/.test(text) ? Number(text) : NUMBERS.indexOf(text.toLowerCase());

export function toIsoMonth(month: string, year: string): string {
  return `${year}-${twoDigits(MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) + 1)}`;
}

const toDate = ({ day = "", month = "", year = "2027" }: Found): Values => ({
  dueDate: `${toIsoMonth(month, year)}-${twoDigits(day)}`,
});

/** In order: each takes its words out of the text. A doubtful value is passed on, for the API to judge. */
const PHRASES: [string, (found: Found) => Values][] = [
  [String.raw`(?<![^\s,:])(?<email>[^\s,:@]+@[^\s,]*[^\s,.!?])`, ({ email }) => ({ email })],
  [String.raw`\binv_(?<digits>\d+)\b`, ({ digits }) => ({ invoiceId: `inv_${digits}` })],
  [String.raw`\binv[- ]?(?<digits>\d+)\b`, ({ digits }) => ({ invoiceId: `INV-${digits}` })],
  [String.raw`\b(?:not|instead of) (?:${NUMBER})(?: days?)?\b`, () => ({})],
  [String.raw`\b(?<date>\d{4}-\d\d-\d\d)\b`, ({ date }) => ({ dueDate: date })],
  [String.raw`\b${DAY} (?:of )?(?<month>${MONTH})\b${YEAR}`, toDate],
  [String.raw`\b(?<month>${MONTH}) ${DAY}\b${YEAR}`, toDate],
  [
    String.raw`\bdue (?!date\b)(?<words>\w[\w /-]*?)(?=,|[.!?]|$| and | for )`,
    ({ words }) => ({ dueDate: words }),
  ],
  [
    String.raw`(?<![\w,.])(?<days>${NUMBER}) ?days?\b(?: of \p{L}+)?`,
    ({ days }) => ({ quantity: toNumber(days) }),
  ],
  [String.raw`\ba day\b`, () => ({ quantity: 1 })],
  [
    String.raw`\b(?:days|quantity) (?:to |is |should be )?(?<days>${NUMBER})\b`,
    ({ days }) => ({ quantity: toNumber(days) }),
  ],
  [`^(?:make it )?(?<days>${NUMBER})[.!]?$`, ({ days }) => ({ quantity: toNumber(days) })],
  [String.raw`\bcustomer (?:is|to|should be) ${NAME}`, ({ name }) => ({ customer: name })],
];

/** The values in a sentence, and the words in it that mean nothing to the stand-in. */
export function readValues(sentence: string): { values: Values; unknownWords: string } {
  let values: Values = {};
  let rest = sentence;
  for (const [pattern, read] of PHRASES) {
    const match = new RegExp(pattern, "iu").exec(rest);
    const found = match && read(match.groups ?? {});
    // A second value for the same field is left over, so that neither is picked.
    if (!found || Object.keys(found).some((name) => name in values)) continue;
    values = { ...values, ...found };
    rest = rest.replace(match[0], ",");
  }
  const words = rest.replace(GLUE, "").split(/[\s,.:;!?]+/);
  return { values, unknownWords: words.filter(Boolean).join(" ") };
}
