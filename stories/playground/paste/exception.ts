const NAMED =
  /^(?:Uncaught (?:\(in promise\) )?)?\[?(?<name>[\w.$]*(?:Error|Exception))(?: \[\w+\])?: (?<message>.*)/m;
const OTHER_SIGNS = /^Traceback \(most recent call last\)|^Exception in thread |^panic: |^Error code: \d{3}/m;
const JS_FRAME = /^[ \t]+at .*:\d+:\d+\)?(?: \{)?$/m;
const JS_NAME = /^(?:Error|TypeError|AbortError|TimeoutError|AxiosError|DOMException)$/;
const MAX_CAUSES = 16;

/** One error as Node or a browser prints it. */
function toError(printed: string, cause: Error | undefined): Error {
  const named = NAMED.exec(printed);
  const { name = "Error", message = "" } = named?.groups ?? {};
  const [moreLines] = printed.slice((named?.index ?? 0) + (named?.[0].length ?? 0)).split(/^[ \t]+at /m, 1);
  const code = /^ +code: '(\w+)'/m.exec(printed) ?? /^\w+ (E[A-Z_]{4,})\b/.exec(message);
  return Object.assign(
    new Error((message + moreLines).trim(), { cause }),
    { name },
    code && { code: code[1] },
  );
}

/**
 * What an app would have caught, if the text is an exception's. A JavaScript error is built again, because the
 * readers go by its name and code. Other languages' errors reach a page as text, and so stay text.
 */
export function readException(text: string): Error | string | undefined {
  const name = NAMED.exec(text)?.groups?.name;
  if (OTHER_SIGNS.test(text)) return text;
  if (!name) return;
  if (!JS_NAME.test(name) && !JS_FRAME.test(text)) return text;
  return text
    .split("[cause]: ", MAX_CAUSES)
    .reduceRight<Error | undefined>((cause, printed) => toError(printed, cause), undefined);
}
