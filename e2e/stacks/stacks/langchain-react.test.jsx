import { expect, test } from "vitest";
import { until } from "../../../src/testing/page.tsx";
import { describeStack, startChat } from "../conformance.jsx";
import { forget, NewerPage as Page } from "./langGraph.jsx";
import { serveGraph } from "./langGraphDevServer.js";
import { loadAgent } from "./langGraphServer.js";

const serve = async (guarded) => serveGraph(await loadAgent(guarded));

describeStack({ serve, Page, forget, reconnects: true });

test("a message that the SDK is still retrying has no card", async () => {
  const api = await serve(true);
  let isBusy = false;
  let refusals = 0;
  function limited(request) {
    if (!isBusy || !request.url.endsWith("/commands")) return api(request);
    refusals++;
    return Response.json({}, { status: 429 });
  }
  const chat = await startChat({ serve: () => limited, Page });
  await chat.client.send("Hello");
  isBusy = true;
  chat.start("And again");
  await until(() => expect(refusals).toBe(2));
  expect(chat.page.cards()).toEqual([]);
  isBusy = false;
  await until(() => expect(chat.client.messages).toHaveLength(4));
  await chat.page.showsNothingOpen();
});
