import { describe, expect, it } from "vitest";
import { readProblem } from "../readProblem.js";
import { read } from "../testing/replies.js";
import { serve } from "../testing/serve.js";

it("believes a problem document's content type over a 200", async () => {
  expect(
    await read(200, { title: "Sold out" }, { "content-type": "application/problem+json" }),
  ).toMatchObject({
    title: "Sold out",
  });
});

it("is unsure of a 207 that broke off", async () => {
  const url = await serve((_request, response) => {
    response
      .writeHead(207, { "content-type": "application/json" })
      .write('[{"ok":true,', () => response.destroy());
  });
  expect(await readProblem(await fetch(url, { method: "POST" }))).toMatchObject({
    outcome: "unknown",
    truncated: true,
  });
});

describe("a write that was redirected to a page", () => {
  async function post(location: string, page: string, redirect?: RequestRedirect) {
    const url = await serve((request, response) =>
      request.method === "POST"
        ? response.writeHead(303, { location }).end()
        : response.writeHead(200, { "content-type": "text/html", "content-length": page.length }).end(page),
    );
    return readProblem(await fetch(url, { method: "POST", redirect }));
  }

  it.each([
    ["/users/sign_in?next=/pay", "<html>", "follow"],
    ["/gate", "<html><title>Log in to Shop</title>", "follow"],
    ["/login", "", "manual"],
  ] as const)("needs a sign-in at %s, and may have run", async (location, page, redirect) => {
    expect(await post(location, page, redirect)).toMatchObject({
      kind: "unauthenticated",
      outcome: "unknown",
    });
  });

  it("is a success at any other", async () => {
    expect(await post("/orders/7?from=/login", "<html><title>Order 7</title><a>Log in</a>")).toBeUndefined();
  });
});
