import type { ProblemKind } from "../../problem/problem.js";
import { asId, fold, matches, memoize } from "../values.js";

type Table = [ProblemKind, RegExp][];

/**
 * Codes that say more than any status, as patterns over their folded spelling. When a failure has several
 * codes the earliest row wins, so a spent budget beats the rate limit that it is filed under.
 */
const DECISIVE: Table = [
  [
    "needs_decision",
    /card(?:error|declined)|expiredcard|instrumentdeclined|inputrequired|ambiguous|(?:confirmation|approval)required/,
  ],
  [
    "out_of_credit",
    /insufficient(?:quota|credit|balance)|spendlimit|creditbalance|usagelimitexceeded|billing(?:error|disabled|not|hard)|outofcredit|onhold|paymentrequired|storagequota|quotalimitreached|budget(?:exceeded|exhausted)|exceeded(?:budget|currentquota)|credits?(?:exhausted|depleted)|arrearage/,
  ],
  [
    "too_large",
    /context(?:length|window)|maxcost|toomany(?:prompt|input)tokens|prompttoolong|(?:request|payload|entity|body|content|file)too(?:large|big)/,
  ],
  [
    "bad_credentials",
    /(?:invalid|missing|expired)(?:api|access)key|apikey(?:invalid|expired)|(?:invalid|unauthorized|unrecognized)client|invalidsubscriptionkey|signaturedoesnotmatch|invalidsignatureexception/,
  ],
  [
    "restricted",
    /robots|content(?:policy|filter)|moderationblocked|urlnotallowed|paywall|captcha|^(?:safety|restricted|blocked)$/,
  ],
  ["unsupported", /javascript|jsrequired|unsupported(?:content|url)|versionnotsupported|^3202[12]$/],
  [
    "busy",
    /keyinuse|lock(?:timeout|row)|^(?:(?:resource)?locked|aborted|conflicterror)$|deadlock|priorrequest|transaction(?:inprogress|conflict)|authorizationpending|^40p01$|^p20[23]4$/,
  ],
  [
    "rate_limited",
    /ratelimit|throttl|toomany(?:requests|calls)|slowdown|(?:request|bandwidth|daily|concurrent\w*)limitexceeded|^limitexceededexception|throughputexceeded|overquerylimit|usagelimitreached/,
  ],
  [
    "unauthenticated",
    /invalid(?:grant|token|auth$|sessionid)|expiredtoken|token(?:expired|revoked)|notauthed|^unauthenticated|(?:login|interaction)required/,
  ],
  ["forbidden", /(?:insufficient|missing)scope|accessdenied|^42501$/],
  [
    "prerequisite",
    /failedprecondition|servicedisabled|accessnotconfigured|notinchannel|consentrequired|^32042$/,
  ],
  ["conflict", /alreadyexists|conditionalcheckfailed|^duplicate|^23505$|^p2002$/],
  ["not_found", /resourcenotfound|^pgrst116$|^p2025$/],
  ["timeout", /^(?:request|server)timeout/],
  ["unavailable", /temporarilyunavailable|overloaded/],
];

/** Words that many codes are made of. They decide only where there is no status to go by. */
const SUGGESTIVE: Table = [
  [
    "unavailable",
    /internal|server(?:error|fault)|unavailable|serviceerror|^apierror|fatalerror|badgateway|^32603$/,
  ],
  ["timeout", /timeout|timedout|deadline/],
  ["network", /^econn|connection|network|notaccessible/],
  [
    "malformed_call",
    /^32(?:700|60[012]|020)$|graphql(?:parse|validation)|persistedquery|parseerror|unknown(?:method|tool)/,
  ],
  ["rate_limited", /resourceexhausted|quotaexceeded|rejectedexecution|maxuses/],
  [
    "unauthenticated",
    /unauthori[sz]ed|authentication|authrequired|accountinactive|invalid(?:credentials|jwt)/,
  ],
  [
    "forbidden",
    /forbidden|denied|permission|notallowed|notauthorized|insufficientaccess|security|restricted/,
  ],
  ["not_found", /notfound|nosuch|^gone$|doesnotexist|isdeleted/],
  ["unsupported", /(?:un|not)(?:supported|implemented)/],
  ["conflict", /conflict|notcancelable|archived|^already|nametaken/],
  ["prerequisite", /precondition|faileddependency/],
  [
    "invalid_input",
    /invalid(?!response|result|output|state|agentresponse)|validation|^bad|malformed|missing|required|too(?:long|short|many)|outofrange|parsing|illegalargument/,
  ],
];

/** gRPC's status names, by number. */
export const GRPC_CODES =
  "OK CANCELLED UNKNOWN INVALID_ARGUMENT DEADLINE_EXCEEDED NOT_FOUND ALREADY_EXISTS PERMISSION_DENIED RESOURCE_EXHAUSTED FAILED_PRECONDITION ABORTED OUT_OF_RANGE UNIMPLEMENTED INTERNAL UNAVAILABLE DATA_LOSS UNAUTHENTICATED".split(
    " ",
  );

function lookUpIn(table: Table): (codes?: string[]) => ProblemKind | undefined {
  const findRow = memoize((code) => {
    // Of a problem type's URI, only the last part is a code.
    const name = fold(code.replace(/^.*[/#:]/, ""));
    return table.find(([, pattern]) => pattern.test(name)) ?? null;
  });
  return (codes = []) => {
    const rows = codes.map(findRow);
    return table.find((row) => rows.includes(row))?.[0];
  };
}

export const findDecisiveKind = lookUpIn(DECISIVE);
export const findSuggestedKind = lookUpIn(SUGGESTIVE);

export const isRpcCode = (code: unknown): boolean => matches(/^-32\d{3}$/, asId(code));

/** Whether a code belongs to an API or to JSON-RPC, and not to some library's internals. */
export const isKnownCode = (code: string): boolean => isRpcCode(code) || !!findDecisiveKind([code]);

const hasCode = (pattern: RegExp) => (codes?: string[]) => !!codes?.some((code) => pattern.test(fold(code)));

/** Prisma's and PostgreSQL's codes for a call that was turned down and left nothing behind. */
export const isDatabaseCode = (code: string): boolean => /^(?:P20\d\d|23505|40P01)$/.test(code);

/** The server caught an exception and passed its message on. */
export const isCrash = hasCode(/^(?:internal(?:server)?(?:error)?|32603)$/);

/** A code that lays the fault on the request, as those of tRPC, Apollo, gRPC and JSON-RPC do. */
export const blamesInput = hasCode(
  /^(?:bad(?:request|userinput)|invalid(?:argument|param|input|request)|32602$)/,
);

/** This row failed only because another did. */
export const isConsequence = hasCode(/faileddependency|processinghalted|rolledback/);

export const isDailyCap = hasCode(/daily|perday/);

/** Google's older APIs send this with a 403, and refill it once a day. */
export const isSpentQuota = hasCode(/^quotaexceeded$/);
