import { anyOf, regex } from "./redactPatterns.js";

/** Credentials in their issuers' own formats. A prefix alone is not enough, since IDs have prefixes too. */
const ISSUED = [
  // OpenAI, Anthropic and gateways. A SKU may start alike, but has no random run or mask in it.
  /sk-(?:(?:proj|ant|or|svcacct|admin)-|(?=[\w-]{0,40}(?:[a-z][A-Z]|[a-zA-Z]\d+[a-zA-Z]|\*)|[^\W_]{20}))[\w*-]{8,}/,
  // Others put a word or two before a run that is longer than any word.
  /sk-(?:(?:live|test|prod)-[^\W_]{16}|(?:[^\W_]{1,12}-){1,3}[^\W_]{24})[\w-]*/,
  // Stripe's keys, and the client secret of an intent.
  /[sr]k_(?:live|test)_[\w*]+|[a-z]{2,6}_\w{1,64}_secret_\w+/,
  // GitHub, Groq, Hugging Face, npm, Notion, Stripe's webhooks, Linear, Replicate, ElevenLabs.
  /(?:gh[opsur]|gsk|hf|npm|ntn|secret|whsec|lin_api|r8)_[^\W_]{20,}[\w+/=]*|sk_[^\W_]{32,}/,
  // GitHub's fine-grained tokens, GitLab, Slack.
  /(?:github_pat_|gl(?:pat|rt|dt|ptt)-|xox[a-z]-|xapp-)[\w-]{10,}/,
  // LangSmith, Supabase, Sentry, Docker, Pinecone, Grafana.
  /(?:lsv2|sb_secret|sbp|sntry[su]|dckr_pat|pcsk|glsa)_[\w+/=-]{24,}/,
  // xAI, Perplexity, Tavily, NVIDIA, PyPI, Postman, Square, Brevo, Google's OAuth clients.
  /(?:xai|pplx|tvly|nvapi|pypi|PMAK|sq0[a-z]{3}|xkeysib|GOCSPX)-(?=[\w-]{0,40}[A-Z\d])[\w-]{22,}/,
  // Shopify, DigitalOcean, Databricks, Mailgun, Twilio.
  /(?:shp(?:at|ca|pa|ss)_|do[opr]_v1_|dapi|key-|SK)[\da-f]{32,}/,
  // Mailchimp, Airtable, HubSpot.
  /[\da-f]{32}-us\d+|pat\w{14}\.[\da-f]{64}|pat-(?:na|eu)\d-[\da-f-]{36}/,
  // AWS and Google's API keys.
  /A[KS]IA[A-Z\d]{16}|AIza[\w-]{20,}/,
  // Google's access tokens, SendGrid, Vault, Doppler.
  /(?:ya29|SG|hv[sb]|dp\.(?:pt|st))\.[\w.-]{20,}/,
  // JSON Web Tokens.
  /eyJ[\w-]{8,}(?:\.[\w-]*){0,4}/,
];

/** The URLs of Slack's and Discord's webhooks and of Telegram's bots end in their secret. */
const SECRET_PATH = /(hooks\.slack\.com\/\w+\/|\/api\/webhooks\/|\/bot(?=\d+:))[\w/:-]+/g;

/** The start of a word as long as the shortest token. Repeating the class is twice as quick as `{9}`. */
const LONG_WORD = `\\b(?=${"[\\w.*-]".repeat(9)})(?<!-)`;

/** The secrets that need no label, and so can hide even in an ID or a path. */
export const TOKENS = [SECRET_PATH, regex("g")`()${LONG_WORD}${anyOf(ISSUED)}`];
