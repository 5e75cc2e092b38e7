import { type Fields, indexByName, matches, memoize } from "./values.js";

/** What APIs call each part of an error, folded and best first. Most new formats only add a name here. */
const NAMES = {
  status: "httpstatus httpstatuscode statuscode status code errorcode",
  code: "errorcode errcode code declinecode errorname errortype faultcode reason blockreason error statuscode issue category classification type tag status urlretrievalstatus",
  text: "errordescription usermessage message errormessage detail errortext errmsg msg errorsummary faultstring description defaultmessage diagnostics reason error errors details body title",
  reference:
    "reference requestid traceid correlationid rayid errorid debugid fbtraceid trackingid incidentid",
  retryable: "retryable retriable isretryable shouldretry istransient",
  delay: "retryafter retryafterseconds retrydelay retryin resetsinseconds retryat resetat resetsat",
  policy: "quotaid quotalimit policyname violatedpolicies",
  scopes: "scopes missingscopes requiredscopes requiredscope needed",
  link: "actionurl billingurl upgradeurl loginurl activationurl",
  /** Members that hold the error itself. */
  wrapper:
    "error err raw shape fault problem detail message body content response result elementerrors promptfeedback",
  /** Members that add codes and delays, but whose words are not meant for the caller. */
  note: "details data extensions http innererror metadata meta parameters context cause",
  /** Members that list errors. */
  list: "errors error issues issue details detail message data errormessages invalidparams invalidparameters violations fieldviolations fielderrors formerrors validationerrors usererrors nestederrors causes errorcauses messages validationresults",
  /** Members that map field names to messages. */
  map: "errors fielderrors validationerrors modelstate",
  /** In one error of a list: where the field is named, and what is wrong with it. */
  field:
    "pointer instancepath field fieldname propertypath propertyname property path param parameter argumentname target attribute",
  complaint:
    "detail message msg defaultmessage errormessage helpmessage description reason error title issue",
  /** The Problem's own members, which any API may send. */
  stated: "kind recovery duration outcome retryat steps choices prerequisite actions attempts",
  /** Members that show an object to be a record of some thing, or of its past. */
  identity: "id uuid sid jobid runid taskid buildid",
  history:
    "level severity createdat updatedat startedat finishedat completedat lastseen state conclusion exitcode stdout valid",
};

type Role = keyof typeof NAMES;

/** An object's values by the role that they play, best first. */
export type ByRole = Partial<Record<Role, unknown[]>>;

const ROLES = indexByName(Object.entries(NAMES).map(([role, names]) => [names, role as Role]));

export const playsRole = (name: string, role: Role): boolean => !!ROLES.get(name)?.includes(role);

export const isKnownName = (name: string): boolean => ROLES.has(name);

const listNames = memoize((names) => names.split(" "));

function listInOrder(fields: Fields, role: Role): unknown[] {
  const present = Object.keys(fields);
  return listNames(NAMES[role])
    .filter((name) => present.includes(name))
    .map((name) => fields[name]);
}

/** Sorts an object's members into the roles that they play. */
export function sortByRole(fields: Fields): ByRole {
  const byRole: ByRole = {};
  for (const name in fields) {
    // Most roles are played by one member, which needs no ranking.
    for (const role of ROLES.get(name) ?? [])
      byRole[role] = byRole[role] ? listInOrder(fields, role) : [fields[name]];
  }
  return byRole;
}

export function hasRole(fields: Fields, role: Role): boolean {
  for (const name in fields) if (playsRole(name, role)) return true;
  return false;
}

/** Members that echo the caller's input or request. */
export const ECHO =
  /^(?:input|value|(?:rejected|invalid|attempted)[-_]?value|request|response|config|headers|body|payload)$/i;

/** How the `type` of a problem document starts. */
export const TYPE_URI = /^(?:https?:|urn:|tag:|about:|\/)/;

/** A machine code is one word. "Not Found" is a reason phrase, and "error" says nothing. */
export const isCode = (value: unknown): value is string =>
  matches(
    /^(?!(?:error|fail(?:ed|ure)?|about:blank|sender|field|(?:\w+:)?client|slack_webapi_platform_error)$)[\w./:#-]{0,199}\w$/i,
    value,
  );

/** A code as words: `already_exists` and `AlreadyExists` both give "Already exists". */
export function spellOut(code: string): string {
  const spaced = code.replace(/(?<=[a-z])(?=[A-Z])|[-_.]+/g, " ").toLowerCase();
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/** A reply that carries its exception was made by a debug handler, whose words are the exception's. */
export const isDebugOutput = ({ exception, stacktrace }: Fields): boolean => !!(exception || stacktrace);
