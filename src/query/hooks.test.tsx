// @vitest-environment happy-dom
import {
  focusManager,
  onlineManager,
  QueryClient,
  QueryClientProvider,
  queryOptions,
  useQuery,
} from "@tanstack/react-query";
import { act, cleanup, render, renderHook } from "@testing-library/react";
import { StrictMode, Suspense, useEffect } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import {
  retry,
  retryDelay,
  useProblemInfiniteQuery,
  useProblemMutation,
  useProblemQuery,
  useProblemSuspenseInfiniteQuery,
  useProblemSuspenseQuery,
} from "./index.js";

// Flows against a real server and browser are in e2e. These are the cases that need a clock or the managers.
const refused = (status, body = {}) => Response.json(body, { status });
const pass = (ms = 0) => act(() => vi.advanceTimersByTimeAsync(ms));

function mount(hook, defaultOptions = {}) {
  const client = new QueryClient({ defaultOptions });
  const wrapper = ({ children }) => (
    <StrictMode>
      <QueryClientProvider client={client}>{children}</QueryClientProvider>
    </StrictMode>
  );
  return renderHook(hook, { wrapper });
}

function Child({ send }) {
  useEffect(() => send({}), [send]);
}
const Parent = ({ mutationFn, client }) => (
  <Child send={useProblemMutation({ effect: "write", mutationFn }, client).mutate} />
);

const Suspending = ({ useSuspense, options, client }) => useSuspense(options, client) && null;

async function refocusAndReconnect() {
  for (const value of [false, true]) {
    act(() => {
      focusManager.setFocused(value);
      onlineManager.setOnline(value);
    });
    await pass(60_000);
  }
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => {
  cleanup();
  vi.useRealTimers();
  onlineManager.setOnline(true);
  focusManager.setFocused(undefined);
});

describe("useProblemQuery", () => {
  const query = (queryFn, options) => mount(() => useProblemQuery({ queryKey: ["a"], queryFn, ...options }));

  test("a permanent failure is requested once, even after focus and reconnect", async () => {
    const queryFn = vi.fn(async () => refused(403, { message: "Search is off." }));
    const { result } = query(queryFn);
    await refocusAndReconnect();
    expect(queryFn).toHaveBeenCalledOnce();
    expect(result.current.problem).toMatchObject({
      kind: "forbidden",
      detail: "Search is off.",
      readOnly: true,
    });
    expect(result.current.agentPayload.retryable).toBe(false);
  });

  test("a failed refetch keeps the data, and a success clears the problem", async () => {
    const replies = [{ total: 1 }, { ok: false, error: "channel_not_found" }, { total: 2 }];
    const { result } = query(async () => replies.shift());
    await pass();
    await act(() => result.current.refetch());
    await pass();
    expect(result.current).toMatchObject({ data: { total: 1 }, problem: { kind: "not_found" } });
    await act(() => result.current.refetch());
    await pass();
    expect(result.current).toMatchObject({ data: { total: 2 }, problem: undefined });
  });

  test("Stop ends the retries for good, and keeps the problem", async () => {
    const queryFn = vi.fn(async () => refused(429, { retry_after: 5 }));
    const { result } = query(queryFn, { refetchInterval: 20_000 });
    await pass(1000);
    expect(result.current.problem.autoRetry).toEqual({ state: "waiting", maxAttempts: 3 });
    await act(() => result.current.handlers.stop());
    await refocusAndReconnect();
    expect(queryFn).toHaveBeenCalledOnce();
    expect(result.current).toMatchObject({ isError: true, problem: { kind: "rate_limited" } });
    expect(result.current.problem.autoRetry).toBeUndefined();
  });

  test("unmounting ends the retries", async () => {
    const queryFn = vi.fn(async () => refused(429, { retry_after: 5 }));
    const { unmount } = query(queryFn);
    await pass(1000);
    unmount();
    await pass(60_000);
    expect(queryFn).toHaveBeenCalledOnce();
  });

  test("not even refetch() sends before retryAt", async () => {
    const queryFn = vi.fn(async () => refused(429, { retry_after: 600 }));
    const { result } = query(queryFn);
    await pass(1000);
    const { retryAt } = result.current.problem;
    await act(() => result.current.refetch());
    await pass(1000);
    expect(queryFn).toHaveBeenCalledOnce();
    expect(result.current.problem.retryAt).toBe(retryAt);
  });

  test.each([
    ["the client's retry lowers the limit", {}, { retry: false }, 1],
    ["a function can lower it", { retry: (failures) => failures < 1 }, {}, 2],
    ["a function cannot raise it", { retry: () => true }, {}, 3],
  ])("%s", async (_, options, queries, times) => {
    const queryFn = vi.fn(async () => refused(503));
    mount(() => useProblemQuery({ ...queryOptions({ queryKey: ["a"], queryFn }), ...options }), { queries });
    await pass(60_000);
    expect(queryFn).toHaveBeenCalledTimes(times);
  });

  test("an infinite query keeps its pages, and tries again only the one that failed", async () => {
    const replies = [["a"], refused(429), ["b"]];
    const queryFn = vi.fn(async () => replies.shift());
    const options = {
      queryKey: ["a"],
      queryFn,
      initialPageParam: 0,
      getNextPageParam: (_, pages) => pages.length,
    };
    const { result } = mount(() => useProblemInfiniteQuery({ ...options, retry: false }));
    await pass();
    await act(() => result.current.fetchNextPage());
    await pass();
    expect(result.current).toMatchObject({ data: { pages: [["a"]] }, problem: { kind: "rate_limited" } });
    await act(() => result.current.handlers.retry());
    await pass();
    expect(result.current).toMatchObject({ data: { pages: [["a"], ["b"]] }, problem: undefined });
    expect(queryFn.mock.calls.map(([{ pageParam }]) => pageParam)).toEqual([0, 1, 1]);
  });

  test.each([useProblemSuspenseQuery, useProblemSuspenseInfiniteQuery])(
    "a suspense query retries, and then throws its Problem to the boundary",
    async (useSuspense) => {
      const queryFn = vi.fn(async () => refused(503));
      const client = new QueryClient();
      const options = { queryKey: ["a"], queryFn, initialPageParam: 0, getNextPageParam() {} };
      const page = (
        <ErrorBoundary fallbackRender={({ error }) => `${error.problem.kind} ${error.problem.attempts}`}>
          <Suspense>
            <Suspending useSuspense={useSuspense} options={options} client={client} />
          </Suspense>
        </ErrorBoundary>
      );
      const { container } = await act(async () => render(page, { onCaughtError() {} }));
      await pass(60_000);
      expect([container.textContent, queryFn.mock.calls.length]).toEqual(["unavailable 3", 3]);
    },
  );

  test("offline and paused are shown as what they are", async () => {
    onlineManager.setOnline(false);
    const { result } = query(async () => refused(503, { retry_after: 2 }));
    await pass();
    expect(result.current.problem).toMatchObject({ code: "client_offline", autoRetry: { state: "offline" } });
    act(() => onlineManager.setOnline(true));
    await pass(1000);
    act(() => focusManager.setFocused(false));
    await pass(5000);
    expect(result.current.problem).toMatchObject({ kind: "unavailable", autoRetry: { state: "paused" } });
  });

  test("concurrent 401s share one renewal, and a second 401 goes to the person", async () => {
    const renew = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 100)));
    const good = vi.fn(async () => (renew.mock.calls.length ? "data" : refused(401)));
    const bad = vi.fn(async () => refused(401));
    const { result } = mount(() => [
      useProblemQuery({ queryKey: ["good"], queryFn: good, refreshAuth: () => renew() }),
      useProblemQuery({ queryKey: ["bad"], queryFn: bad, refreshAuth: () => renew() }),
    ]);
    await pass(10_000);
    expect([renew, good, bad].map((fn) => fn.mock.calls.length)).toEqual([1, 2, 2]);
    expect(result.current).toMatchObject([{ data: "data" }, { problem: { kind: "unauthenticated" } }]);
  });
});

test.each([
  [422, 1],
  [503, 3],
])(
  "plain useQuery with the exported policy sends a %i %i time(s), and never early",
  async (status, times) => {
    const sentAt = [];
    const queryFn = () =>
      sentAt.push(Date.now()) && Promise.reject({ status, headers: { "retry-after": "4" } });
    mount(() => useQuery({ queryKey: ["a"], queryFn }), { queries: { retry, retryDelay } });
    await pass(60_000);
    expect(sentAt).toHaveLength(times);
    expect(sentAt.slice(1).filter((at, index) => at - sentAt[index] < 4000)).toEqual([]);
  },
);

describe("useProblemMutation", () => {
  const mutation = (mutationFn, options, defaults) =>
    mount(() => useProblemMutation({ effect: "write", mutationFn, ...options }), defaults);
  async function submit({ current }, input = {}) {
    act(() => current.mutate(input));
    await pass(10);
  }

  test("neither the client's defaults nor its own retry option repeat a write", async () => {
    const mutationFn = vi.fn(async () => refused(503));
    const { result } = mutation(mutationFn, { retry: 5 }, { mutations: { retry: 5, networkMode: "online" } });
    await submit(result);
    await refocusAndReconnect();
    expect(mutationFn).toHaveBeenCalledOnce();
    expect(result.current.problem.outcome).toBe("unknown");
  });

  test("offline, nothing is sent, then or on reconnect, until the person acts", async () => {
    const mutationFn = vi.fn(async () => "sent");
    const { result } = mutation(mutationFn);
    onlineManager.setOnline(false);
    await submit(result);
    await refocusAndReconnect();
    expect(mutationFn).not.toHaveBeenCalled();
    expect(result.current.problem).toMatchObject({ code: "client_offline", outcome: "not_started" });
    await act(() => result.current.handlers.retry());
    await pass();
    expect(result.current).toMatchObject({ data: "sent", problem: undefined });
  });

  test("a double call joins the first, and a different input waits its turn", async () => {
    const mutationFn = vi.fn(async () => "sent");
    const onSuccess = vi.fn();
    const { result } = mutation(mutationFn, { onSuccess });
    const { mutateAsync } = result.current;
    const results = await act(() =>
      Promise.allSettled([mutateAsync({ a: 1 }), mutateAsync({ a: 1 }), mutateAsync({ a: 2 })]),
    );
    expect(results.map(({ value, reason }) => value ?? reason.message)).toEqual(["sent", "sent", "sent"]);
    expect([mutationFn.mock.calls.length, onSuccess.mock.calls.length]).toEqual([2, 2]);
  });

  test.each([
    ["stop", ({ result }) => result.current.handlers.stop()],
    ["reset", ({ result }) => result.current.reset()],
    ["unmount", ({ unmount }) => unmount()],
  ])("%s cancels an idempotent write's scheduled retry", async (_, end) => {
    const mutationFn = vi.fn(async () => refused(429, { retry_after: 5 }));
    const view = mutation(mutationFn, { effect: "idempotent", retry: true });
    await submit(view.result);
    expect(view.result.current.problem.autoRetry.state).toBe("waiting");
    act(() => end(view));
    await pass(60_000);
    expect(mutationFn).toHaveBeenCalledOnce();
  });

  test("an equal input waits for retryAt, and a retry sends the input of its own card", async () => {
    const mutationFn = vi.fn(() => refused(429, { retry_after: 5 }));
    const { result } = mutation(mutationFn);
    for (const amount of [1000, 1000, 100]) await submit(result, { amount });
    await pass(5000);
    await act(() => result.current.handlers.retry());
    expect(mutationFn.mock.calls.map(([{ amount }]) => amount)).toEqual([1000, 100, 100]);
  });

  test("with an identity, other work never takes this work's steps", async () => {
    const ship = vi.fn(() => refused(429));
    const mutationFn = async (_, { step }) => [await step("Charge", () => "ch_1"), await step("Ship", ship)];
    const { result } = mutation(mutationFn, { identity: ({ order }) => order });
    for (const input of [{ order: "A" }, { order: "B" }, { order: "A", note: "Fragile" }])
      await submit(result, input);
    expect(ship).toHaveBeenCalledTimes(2);
  });

  test("a child's first effect can already send", async () => {
    const mutationFn = vi.fn(async () => "sent");
    render(<Parent mutationFn={mutationFn} client={new QueryClient()} />, { wrapper: StrictMode });
    await pass(10);
    expect(mutationFn).toHaveBeenCalledOnce();
  });

  test("Stop during onMutate sends nothing", async () => {
    const mutationFn = vi.fn();
    const { result } = mutation(mutationFn, {
      onMutate: () => new Promise((resolve) => setTimeout(resolve, 100)),
    });
    await submit(result);
    act(() => result.current.stop());
    await pass(1000);
    expect(mutationFn).not.toHaveBeenCalled();
  });

  test("a write that turns out to have landed reaches onSuccess with its value", async () => {
    const onSuccess = vi.fn();
    const mutationFn = async (_, { step }) => ({ id: await step("Pay", () => refused(504)) });
    const { result } = mutation(mutationFn, {
      onSuccess,
      checkStatus: () => ({ status: "completed", id: "pay_1" }),
    });
    await submit(result);
    await act(() => result.current.handlers.check_status());
    await pass();
    expect(onSuccess.mock.calls.map(([data]) => data)).toEqual([{ id: "pay_1" }]);
    expect(result.current.problem).toMatchObject({ outcome: "completed", steps: [{ id: "pay_1" }] });
  });

  describe("saved state", () => {
    const twoSteps =
      (first) =>
      async (_, { step }) => {
        await step("Create account", first);
        return step("Send welcome", () => refused(429));
      };

    test("leaves out an input that holds a secret, and resumes when it is given again", async () => {
      let saved;
      const first = vi.fn(() => "acc_1");
      const input = { name: "Acme", password: "otter-lantern" };
      await submit(mutation(twoSteps(first), { onSave: (state) => (saved = state) }).result, input);
      expect(JSON.stringify(saved)).not.toContain("otter");

      const { result } = mutation(twoSteps(first), { saved });
      expect(result.current.isRestored).toBe(true);
      expect(result.current.handlers.resume).toBeUndefined();
      await submit(result, input);
      expect(first).toHaveBeenCalledOnce();
    });

    test("that cannot be read is an unknown outcome, not a fresh start", () => {
      const { result } = mutation(vi.fn(), { saved: { version: 99, steps: "?" } });
      expect(result.current.problem.outcome).toBe("unknown");
    });

    test("of format version 1 opens whole", async () => {
      const saved = {
        version: 1,
        id: "00112233445566778899",
        revision: 0,
        attempts: 1,
        rest: "not_started",
        steps: [
          { label: "Create account", status: "completed", id: "acc_1", key: "Create account", revision: 0 },
          { label: "Send welcome", status: "failed", key: "Send welcome", revision: 0 },
        ],
        cause: {
          type: "about:blank",
          kind: "rate_limited",
          recovery: "retry_later",
          duration: "temporary",
          outcome: "not_started",
        },
        input: { value: { name: "Acme" } },
      };
      const mutationFn = async ({ name }, { step }) => [
        name,
        await step("Create account", () => "acc_2"),
        await step("Send welcome", ({ idempotencyKey }) => idempotencyKey),
      ];
      const { result } = mutation(mutationFn, { saved });
      await act(() => result.current.handlers.resume());
      await pass();
      expect(result.current.data).toEqual(["Acme", "acc_1", "00112233445566778899d6f7e1faa86440b7"]);
    });
  });
});
