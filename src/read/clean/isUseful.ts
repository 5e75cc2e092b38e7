import { says } from "../typography.js";

export const REASON_PHRASE =
  "bad (?:request|gateway)|unauthori[sz]ed|forbidden|not (?:found|acceptable|implemented)|method not allowed|conflict|gone|locked|" +
  "(?:payment|precondition) (?:required|failed)|(?:request|gateway) time-?out|(?:payload|content|request entity) too large|" +
  "unsupported media type|unprocessable (?:entity|content)|failed dependency|too many requests|service (?:temporarily )?unavailable";

const FILLER =
  "(?:an? )?(?:(?:unknown|unexpected|internal|server) )*(?:error|exception)(?: (?:has )?occurred)?(?: while processing your request)?|" +
  "something went wrong|provider returned (?:an )?error|(?:request )?failed|status code \\(no body\\)|\\[object \\w+\\]|undefined|null|error code: \\d+|" +
  "HTTP error!? status(?:: \\d{3})?|error calling tool \\S+|(?:ExceptionGroup: )?unhandled errors in a TaskGroup.*";

const SAYS_NOTHING = new RegExp(
  `^(?:\\S*(?:Error|Exception)(?:: |$))?(?:\\d{3} )?(?:\\(?(?:${REASON_PHRASE})\\)?|${FILLER})?[.!]?$`,
  "i",
);

/** Whether a source's words say more than the card's own would. */
export function isUseful(text: string): boolean {
  return text.length > 120 || !says(SAYS_NOTHING, text);
}
