import { setTimeout as pause } from "node:timers/promises";
import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { expect, test } from "vitest";
import { listen } from "../testing/listen.js";
import { open, until } from "../testing/page.js";
import { ProblemView } from "../ui/index.js";
import { useProblemMutation, useProblemQuery } from "./index.js";

/** An API whose access tokens expire by the clock, and whose refresh tokens work once. */
async function startApi() {
  const api = { expiries: new Map(), refreshToken: "first", renewals: 0, refused: 0, created: [] };
  api.url = await listen(async (request) => {
    const { pathname } = new URL(request.url);
    if (pathname === "/token") {
      if ((await request.text()) !== api.refreshToken)
        return Response.json({ error: "invalid_grant" }, { status: 400 });
      const tokens = { access: crypto.randomUUID(), refresh: crypto.randomUUID() };
      // Only the first is short-lived, so that a slow machine does not outlast its replacement.
      api.expiries.set(`Bearer ${tokens.access}`, Date.now() + (api.renewals++ ? 60_000 : 1000));
      api.refreshToken = tokens.refresh;
      return Response.json(tokens);
    }
    if (!(Date.now() < api.expiries.get(request.headers.get("Authorization")))) {
      api.refused++;
      return new Response(null, {
        status: 401,
        headers: { "WWW-Authenticate": 'Bearer error="invalid_token"' },
      });
    }
    if (request.method === "GET") return Response.json({ name: pathname });
    return Response.json({ id: `rec_${api.created.push(pathname)}` }, { status: 201 });
  });
  return api;
}

async function signIn(api) {
  let tokens = { refresh: api.refreshToken };
  async function refreshAuth() {
    const response = await fetch(`${api.url}/token`, { method: "POST", body: tokens.refresh });
    if (!response.ok) throw response;
    tokens = await response.json();
  }
  await refreshAuth();
  const authorization = () => `Bearer ${tokens.access}`;
  return {
    refreshAuth,
    call: (method, path) => fetch(api.url + path, { method, headers: { Authorization: authorization() } }),
    expired: pause(api.expiries.get(authorization()) - Date.now() + 10),
  };
}

const openApp = (children) =>
  open(<QueryClientProvider client={new QueryClient()}>{children}</QueryClientProvider>);

function Read({ path, session: { call, refreshAuth } }) {
  const { data, problem } = useProblemQuery({
    queryKey: [path],
    async queryFn() {
      const response = await call("GET", path);
      if (!response.ok) throw response;
      return response.json();
    },
    refreshAuth,
  });
  return data?.name ?? <ProblemView problem={problem} />;
}

/** The token runs out between its two steps. */
function SlowWrite({ session: { call, refreshAuth, expired } }) {
  const send = useProblemMutation({
    effect: "write",
    async mutationFn(_, { step }) {
      await step("Create customer", () => call("POST", "/customers"));
      await expired;
      return step("Create invoice", () => call("POST", "/invoices"));
    },
    refreshAuth,
  });
  return (
    <>
      <button type="button" onClick={() => send.mutate()}>
        Send
      </button>
      {send.data}
      <ProblemView problem={send.problem} handlers={send.handlers} />
    </>
  );
}

test("reads that meet an expired token share one renewal, and the person sees no card", async () => {
  const api = await startApi();
  const session = await signIn(api);
  await session.expired;
  const page = openApp(["/a", "/b", "/c"].map((path) => <Read key={path} path={path} session={session} />));
  await until(() => expect(page.text()).toBe("/a/b/c"));
  expect(api).toMatchObject({ refused: 3, renewals: 2 });
});

test("a write whose token expires half way renews it, and creates each record once", async () => {
  const api = await startApi();
  const page = openApp(<SlowWrite session={await signIn(api)} />);
  await page.press("Send");
  await until(() => expect(page.text()).toBe("Sendrec_2"));
  expect(api).toMatchObject({ refused: 1, renewals: 2, created: ["/customers", "/invoices"] });
});

test("when the session was ended, the person is asked to sign in and told what was done", async () => {
  const api = await startApi();
  const page = openApp(<SlowWrite session={await signIn(api)} />);
  api.refreshToken = "revoked";
  await page.press("Send");
  await page.shows(/You need to sign in.*Create customerrec_1/);
  expect(api.created).toEqual(["/customers"]);
});
