import { describe, expect, test } from "vitest";
import { readPaste } from "./readPaste.js";

const BODY = '{"message":"Slow down {now}."}';
const LIMITED = { status: 429, headers: { "retry-after": "30" }, body: BODY };
const FINAL = `HTTP/2 429 \r\nretry-after: 30\r\n\r\n${BODY}`;
const VERBOSE_HEAD = "*   Trying 127.0.0.1:80...\n> POST /a HTTP/2\n> authorization: Bearer abc\n> \n";
const VERBOSE = `${VERBOSE_HEAD}< HTTP/2 429 \n< retry-after: 30\n< \n`;
const INTACT = "* Connection #0 to host a.example left intact\n";
const METER = `  % Total    % Received % Xferd  Average Speed   Time    Time     Time  Current
                                 Dload  Upload   Total   Spent    Left  Speed
\r100    24    0    24    0     0  13071      0 --:--:-- --:--:-- --:--:-- 24000`;

function replyIn(text) {
  const paste = readPaste(text);
  if (paste.is !== "reply") throw new Error(JSON.stringify(paste));
  return paste.reply;
}

describe("a terminal", () => {
  test.each([
    ["HTTP/1.1", `HTTP/1.1 429 Too Many Requests\nRetry-After: 30\n\n${BODY}\n`],
    ["CRLF", FINAL],
    ["byte order marks", `\ufeff${FINAL.replace("{", "\ufeff{")}`],
    ["no empty line", `HTTP/2 429\nretry-after: 30\n${BODY}`],
    ["100 Continue", `HTTP/1.1 100 Continue\r\n\r\n${FINAL}`],
    ["a proxy tunnel", `HTTP/1.1 200 Connection established\r\n\r\n${FINAL}`],
    ["an indented paste", FINAL.replace(/^(?=.)/gm, "    ")],
    ["a code fence", `\`\`\`http\n${FINAL}\n\`\`\``],
    ["bold names", FINAL.replace("retry-after", "\x1b[1mretry-after\x1b[0m")],
    ["the progress meter", METER + FINAL],
    ["--fail-with-body", `curl: (22) The requested URL returned error: 429\n${FINAL}`],
    ["a prompt on the body's line", `${FINAL}me@box:~/app$ `],
    ["a prompt in brackets", `${FINAL}[me@box app]$ `],
    ["zsh and a prompt of two lines", `${FINAL}%    \n~/app on main\n❯ `],
  ])("gives the last reply: %s", (_name, text) => {
    expect(replyIn(text)).toEqual(LIMITED);
  });

  test.each([
    ["on a screen", `${VERBOSE}${INTACT}${BODY}`],
    ["with the last note on the body's line", `${VERBOSE}{ [5 bytes data]\n${BODY}${INTACT}$ `],
    ["in a file", `${METER}${VERBOSE}{ [5 bytes data]\n${INTACT}${BODY}`.replaceAll("\n", "\r\n")],
    [
      "with -i too",
      `${VERBOSE_HEAD}< HTTP/2 429\nHTTP/2 429\n< retry-after: 30\nretry-after: 30\n\n< \n${BODY}`,
    ],
    ["from a web page", `${VERBOSE}${INTACT}${BODY}`.replaceAll(" ", "\u00a0")],
    ["with times", `${VERBOSE.replace(/^(?=.)/gm, "09:00:00.000123 [0-0] ")}${BODY}`],
    ["behind a proxy", `> CONNECT a.example:443 HTTP/1.1\n< HTTP/1.1 200 OK\n< \n${VERBOSE}${BODY}`],
  ])("gives curl -v's reply and method: %s", (_name, text) => {
    expect(replyIn(text)).toEqual({ ...LIMITED, method: "POST" });
  });

  test.each([
    ["$ curl -i https://a.example", "GET"],
    ["[me@box app]$ curl -iX delete https://a.example", "DELETE"],
    ["PS C:\\app> curl.exe -i --request PATCH https://a.example", "PATCH"],
    ["➜  app curl -i https://a.example \\\n  --json '{\n  \"a\": 1\n}'", "POST"],
  ])("takes the method from %j", (command, method) => {
    expect(replyIn(`${command}\n${FINAL}`)).toEqual({ ...LIMITED, method });
    expect(replyIn(`${command}\n${BODY}%\n$`)).toEqual({ body: BODY, method });
  });

  test.each([
    ["HTTP/2 503\n\nTry later\nme@box app % ", "Try later"],
    ["HTTP/2 503\n\nTry later\nPS C:\\app> ", "Try later"],
    ["me@box:~$ curl -i a.example\nHTTP/2 503\n\nTry laterme@box:~$ ", "Try later"],
    ["HTTP/2 503\ncontent-length: 5\n\nLaterme@box:~$ ", "Later"],
    ["HTTP/2 503\ncontent-length: 9\n\nTry later%\n$ ", "Try later"],
    ["HTTP/2 503\n\n<p>Try later</p>me@box:~$ ", "<p>Try later</p>"],
    ["HTTP/2 503\ncontent-length: 0\n\nme@box:~$ ", ""],
    ["HTTP/2 503\ncontent-length: 8\n\nme@box:~$ ", undefined],
    ["HTTP/2 503\n\nLater%\nme@box app % ", "Later"],
    ["HTTP/2 503\n\nLater\nme@box MINGW64 ~/app (main)\n$ ", "Later"],
    ["HTTP/2 503\ncontent-length: 14\n\nZu spät\r\nNein[me@box app]$ ", "Zu spät\nNein"],
    ["HTTP/2 400\ncontent-length: 14\n\nMust match ^a$", "Must match ^a$"],
    ["HTTP/2 503\n\n<b>Down</b> until noon", "<b>Down</b> until noon"],
    ["HTTP/2 200\ncontent-type: application/json", undefined],
    ["HTTP/2 507\n\nThe disk is at 100%", "The disk is at 100%"],
    ['HTTP/2 502\n\n{"a":1}\n{"b":2}', '{"a":1}\n{"b":2}'],
    ["HTTP/2 502\n\nThe upstream said:\n\nHTTP/1.1 200 OK", "The upstream said:\n\nHTTP/1.1 200 OK"],
    ["HTTP/2 404\ncontent-length: 20", undefined],
    ["HTTP/1.1 404\nTransfer-Encoding: chunked", undefined],
  ])("finds where the body of %j ends", (text, body) => {
    expect(replyIn(text).body).toBe(body);
  });

  const CLEAR_PROMPTS = [
    "[me@box app]$ ",
    "(venv) me@box:~$ ",
    "bash-5.2$ ",
    "~/app $ ",
    "PS C:\\app> ",
    "PS /home/me> ",
    "C:\\app>",
    "➜  app git:(main) ✗ ",
  ];
  const UNCLEAR_PROMPTS = ["me@box:~$ ", "me@box app % ", "Box:app me$ ", "$ "];

  test.each([...CLEAR_PROMPTS, ...UNCLEAR_PROMPTS])(
    "parts one word from %j by the prompt before the command, or by its length",
    (prompt) => {
      const joined = `\n\nForbidden${prompt}`;
      expect(replyIn(`${prompt}curl -i a.example\nHTTP/2 403${joined}`).body).toBe("Forbidden");
      expect(replyIn(`HTTP/2 403\ncontent-length: 9${joined}`).body).toBe("Forbidden");
    },
  );

  test.each(["HTTP/2 503\n\nStatus:\ndownme@box:~$ ", "HTTP/2 503\ncontent-length: 11\n\nDown\r\nagain$ "])(
    "does not guess where the last line of %j ends",
    (text) => {
      expect(readPaste(text).mistake).toContain("looks like a shell prompt");
    },
  );

  test.each(CLEAR_PROMPTS)("needs neither to see where %j starts", (prompt) => {
    expect(replyIn(`HTTP/2 403\n\nForbidden${prompt}`).body).toBe("Forbidden");
  });

  test.each(UNCLEAR_PROMPTS)("does not guess where %j starts", (prompt) => {
    for (const head of ["HTTP/2 403\n\n", ""])
      expect(readPaste(`${head}Forbidden${prompt}`).mistake).toContain("Delete the prompt");
  });

  const POSITION =
    "At line:1 char:1\n+ irm a.example -Method Post\n+ ~~~\n    + CategoryInfo : InvalidOperation";

  test.each([
    [`curl : ${BODY}\n${POSITION}`, { method: "POST", body: BODY }],
    [
      `Invoke-WebRequest : The remote server returned an error: (403) Forbidden.\n${POSITION}`,
      { method: "POST", status: 403 },
    ],
    ["Invoke-RestMethod: Response status code does not indicate success: 404 (Not Found).", { status: 404 }],
    ["PS /app> irm a.example\nInvoke-RestMethod:\nTry later\nPS /app> ", { body: "Try later" }],
  ])("reads PowerShell's error %j", (text, reply) => {
    expect(replyIn(text)).toEqual(reply);
  });

  test("joins repeated headers, and keeps colons in their values", () => {
    expect(replyIn("HTTP/2 503\nVia: a:1\nvia: b:2").headers).toEqual({ via: "a:1, b:2" });
  });
});

describe("a browser's tools", () => {
  const rows = [
    ["Request URL", "https://a.example/invoices"],
    ["Request Method", "POST"],
    ["Status Code", "429 Too Many Requests"],
    ["Referrer Policy", "strict-origin-when-cross-origin"],
    ["retry-after", "30"],
  ];

  test.each([": ", ":\n", "\n", "  \r\n", "\t"])("the Headers tab, with %j after each name", (separator) => {
    const text = rows.map((row) => row.join(separator)).join("\n");
    expect(replyIn(text)).toEqual({ ...LIMITED, method: "POST", body: undefined });
    expect(replyIn(`${text}\n\n${BODY}`)).toEqual({ ...LIMITED, method: "POST" });
  });

  test("the request's headers are not taken for the reply's", () => {
    const text = `Summary\nURL: https://a.example\nStatus: 429\n\nRequest\n:method: PUT\nx-request-id: mine\n\nResponse\n:status: 429\nRetry-After: 30\n\n${BODY}`;
    expect(replyIn(text)).toEqual({ ...LIMITED, method: "PUT" });
  });

  const FIREFOX = "\t\nPOST\n\thttps://a.example/invoices\nStatus\n429\n";
  const FIREFOX_REST =
    "VersionHTTP/2\nTransferred1 kB (30 B size)\nReferrer Policysame-origin\nDNS ResolutionSystem\n\n";
  const FIREFOX_HEADERS = "\t\nretry-after\n\t30\n\t\nAccept\n\t*/*\nX-Request-Id\n\tmine";
  const CHROME = rows.flat().join("\n");

  test.each([
    ["Chrome, HTTP/1.1", `${CHROME}\naccept\n*/*\nx-request-id\nmine`],
    ["Chrome, HTTP/2", `${CHROME}\n:authority\na.example\n:method\nPOST\n:path\n/\nx-request-id\nmine`],
    ["Firefox", FIREFOX + FIREFOX_REST + FIREFOX_HEADERS],
    ["Firefox, with a reason", `${FIREFOX}Too Many Requests\n${FIREFOX_REST}${FIREFOX_HEADERS}`],
    [
      "Firefox's console, opened",
      `XHRPOST\nhttps://a.example\n[HTTP/2 429  9ms]\n\n${FIREFOX}${FIREFOX_REST}${FIREFOX_HEADERS.replace(/^/gm, "    ")}`,
    ],
    [
      "Firefox, raw",
      `${FIREFOX}${FIREFOX_REST}HTTP/2 429\nretry-after: 30\n\nPOST /invoices HTTP/2\nX-Request-Id: mine`,
    ],
    [
      "Safari",
      "Summary\nURL: https://a.example\nStatus: 429 Too Many Requests\nSource: Network\nAddress: ::1:80\nInitiator: \napp.js:7\n\n" +
        "Request\nPOST /invoices HTTP/1.1\nX-Request-Id: mine\n\nResponse\nHTTP/1.1 429 Too Many Requests\nRetry-After: 30",
    ],
  ])("the whole tab gives the reply's headers and no others: %s", (_name, text) => {
    const head = { ...LIMITED, method: "POST", body: undefined };
    expect(replyIn(text)).toEqual(head);
    expect(replyIn(`${text}\n\nRequest Data\nMIME Type: application/json\n{"days":3}`)).toEqual(head);
    expect(replyIn(`${text}\n\n${BODY}`)).toEqual({ ...head, body: BODY });
  });

  const copyAll = (title, name, value) =>
    JSON.stringify({ [title]: { headers: [{ name, value }] } }, null, "\t");

  test.each(["responseHeaders", "Response Headers (312 B)", "Antwortkopfzeilen (1,2 kB)"])(
    "Firefox's Copy All under %j",
    (title) => {
      const received = copyAll(title, "Retry-After", "30");
      const sent = copyAll("Anfragekopfzeilen (80 B)", "Host", "a.example");
      const summary = JSON.stringify({ Status: "429Too Many Requests", Version: "HTTP/1.1" });
      expect(replyIn(received)).toEqual({ headers: LIMITED.headers });
      expect(replyIn([summary, received, sent, BODY].join("\n"))).toEqual(LIMITED);
      expect(readPaste(sent).mistake).toContain("with no reply");
    },
  );

  test.each([
    ["09:00:00.120 XHRPUT\nhttps://a.example\n[HTTP/1.1 409 Conflict 4ms]", { method: "PUT", status: 409 }],
    ["URL: https://a.example\nStatus: 502\nSource: Network\nAddress: ::1:80", { status: 502 }],
    [
      "content-type: text/plain\n\nSlow: down",
      { headers: { "content-type": "text/plain" }, body: "Slow: down" },
    ],
    ["app.js:12  POST https://a.example/invoices 429 (Too Many Requests)", { method: "POST", status: 429 }],
    ["Failed to load resource: the server responded with a status of 404 ()", { status: 404 }],
    ["XHRPOST\nhttps://a.example/invoices\n[HTTP/2 503  31ms]", { method: "POST", status: 503 }],
  ])("%j gives only what it shows", (text, reply) => {
    expect(replyIn(text)).toEqual(reply);
  });

  test.each([
    [{ text: BODY }, BODY],
    [{ text: Buffer.from("Zu spät").toString("base64"), encoding: "base64" }, "Zu spät"],
    [{ size: 0 }, ""],
    [{ size: 30 }, undefined],
  ])("a HAR, or one entry of it, with the content %j", (content, body) => {
    const entry = {
      request: { method: "POST", url: "https://a.example/invoices" },
      response: { status: 429, headers: [{ name: "Retry-After", value: "30" }], content },
    };
    for (const json of [entry, { log: { entries: [entry] } }])
      expect(readPaste(JSON.stringify(json)).exchanges[0].reply).toEqual({
        ...LIMITED,
        method: "POST",
        body,
      });
  });
});

test.each([
  BODY,
  "[ERROR] It broke",
  "<p>Error: none</p>",
  "Run curl again later.",
  "Status: unknown",
  "{}",
  "",
])("%j is a body alone", (body) => {
  expect(replyIn(`\ufeff${body}\r\n`)).toEqual({ body });
});

test.each([
  ["HTTP/1.1 OK", "status line"],
  ["HTTP/1.1 100 Continue\n\n", "interim"],
  ["HTTP/2 503\n\nTry laterme@box:~$", "Delete the prompt"],
  [`$ curl -i a.example\n${FINAL}\n$ curl -i b.example\n${FINAL}`, "more than one"],
  ["curl 'https://a.example' \\\n  -H 'accept: */*'", "with no reply"],
  ['fetch("https://a.example", { "method": "POST" });', "with no reply"],
  ["$ curl a.example\ncurl: (7) Failed to connect to a.example port 80", "error 7"],
  ["HTTP/2 503\ncontent-length: 10\n\nNot\ntoday.me@box:~$", "Delete the prompt"],
  ["Request URL\n/a\nStatus Code\n200 OK\nRequest URL\n/b\nStatus Code\n500", "more than one"],
  ['{"log":{"entries":[]}}', "no request"],
])("explains what is wrong with %j", (text, words) => {
  expect(readPaste(text)).toEqual({ is: "mistake", mistake: expect.stringContaining(words) });
});

test("a long paste takes no long time", () => {
  const started = performance.now();
  for (const lead of ["", "HTTP/2 500\n\n", VERBOSE, "Status Code: 500\n", "Error: "])
    for (const filler of ["a", " ", "\n", "1 ", "a@", "</", "{", "a: b\n", "HTTP/2 100\n\n", "[cause]: "])
      expect(readPaste(`${lead}${filler.repeat(30_000)}.`)).toHaveProperty("is");
  expect(performance.now() - started).toBeLessThan(10_000);
});
