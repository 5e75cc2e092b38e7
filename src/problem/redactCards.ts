import { REDACTED, regex } from "./redactPatterns.js";

const ISSUER = /(?=[3-6]|2[2-6]|27[0-2])/;
const GROUPED = /\d{4}(?:[ .-]\d{4}){3}|\d{4}[ .-]\d{6}[ .-]\d{4,5}/;
/** One number in ten passes the Luhn check by chance, so a number that is called something else stays. */
const UNBROKEN = /(?<!(?:order|id|invoice|ref|reference|tracking|imei)\W{1,3}|[#/.])\d{15,16}/;

const CARD = regex("gi")`(?<![\w-])${ISSUER}(?:${GROUPED}|${UNBROKEN})(?![\w-])`;

function passesLuhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, "")].reverse().map(Number);
  const doubled = digits.map((digit, place) => (place % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : digit));
  return doubled.reduce((sum, digit) => sum + digit) % 10 === 0;
}

/** The text without the numbers of payment cards. */
export function redactCards(text: string): string {
  if (!/\d{4}\D?\d{4}/.test(text)) return text;
  return text.replace(CARD, (number) => (passesLuhn(number) ? REDACTED : number));
}
