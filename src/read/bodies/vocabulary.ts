import { type Fields, matches } from "../values.js";

const names = (list: string): string[] => list.split(" ");

/** What APIs call each part of an error, folded and best first. Most new formats only add a name here. */
export const NAMES = {
  status: names("httpstatus httpstatuscode statuscode status code errorcode"),
  code: names(
    "errorcode errcode code declinecode errorname errortype reason blockreason error statuscode category classification type tag status urlretrievalstatus",
  ),
  text: names(
    "errordescription usermessage message errormessage detail errortext errmsg msg errorsummary faultstring description reason error errors details body title",
  ),
  reference: names(
    "reference requestid traceid correlationid rayid errorid debugid fbtraceid trackingid incidentid",
  ),
  retryable: names("retryable retriable isretryable shouldretry"),
  delay: names("retryafter retryafterseconds retrydelay retryin retryat resetat"),
  policy: names("quotaid quotalimit policyname violatedpolicies"),
  scopes: names("scopes missingscopes requiredscopes requiredscope needed"),
  link: names("actionurl billingurl upgradeurl loginurl activationurl"),
  /** Members that hold the error itself. */
  wrapper: names(
    "error err raw shape fault problem detail message body response result elementerrors promptfeedback",
  ),
  /** Members that add codes and delays, but whose words are not meant for the caller. */
  notes: names("details data extensions http innererror metadata meta parameters context"),
  /** Members that list errors. */
  list: names(
    "errors error issues details detail message data errormessages invalidparams invalidparameters violations fieldviolations fielderrors formerrors validationerrors usererrors nestederrors causes errorcauses modelstate messages",
  ),
  /** Those of them that may instead map field names to messages. */
  map: names("errors fielderrors validationerrors modelstate"),
  /** In one error of a list: where the field is named, and what is wrong with it. */
  field: names(
    "pointer instancepath loc field fields fieldname propertypath propertyname property path param parameter target attribute",
  ),
  complaint: names("detail message msg defaultmessage errormessage description reason error title issue"),
};

/** The values of those named members that are present, in the order of the names. */
export function pick(fields: Fields, wanted: string[]): unknown[] {
  const values: unknown[] = [];
  for (const name of wanted) if (fields[name] !== undefined) values.push(fields[name]);
  return values;
}

/** A machine code is one word. "Not Found" is a reason phrase, and "error" says nothing. */
export const isCode = (value: unknown): value is string =>
  matches(/^(?!(?:error|fail(?:ed|ure)?|about:blank|sender|field)$)[\w./:-]{0,99}\w$/i, value);

const HISTORY = names(
  "level severity createdat created updatedat startedat finishedat completedat lastseen state conclusion exitcode stdout valid",
);
const IDENTITY = names("id uuid sid jobid runid taskid buildid");

/** Whether an object tells of the past, as a log line or a job does. */
export const hasHistory = (fields: Fields): boolean =>
  pick(fields, HISTORY).some((value) => !Array.isArray(value));

/** Whether an object describes a thing, whose own failure is no failure of the call that fetched it. */
export const isRecordOfItsOwn = (fields: Fields): boolean =>
  hasHistory(fields) ||
  pick(fields, IDENTITY).length > 0 ||
  !!(fields.name && fields.status && !fields.message);
