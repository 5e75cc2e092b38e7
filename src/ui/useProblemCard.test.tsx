// @vitest-environment happy-dom
import { act, cleanup, renderHook } from "@testing-library/react";
import { afterEach, expect, test, vi } from "vitest";
import { toProblem } from "../core.js";
import { ProblemProvider, ProblemRoot, useProblemCard } from "./index.js";

function mount(failure, props) {
  const problem = toProblem(failure);
  const wrapper = ({ children }) => (
    <ProblemProvider timeZone="UTC">
      <ProblemRoot problem={problem} {...props}>
        {children}
      </ProblemRoot>
    </ProblemProvider>
  );
  return renderHook(useProblemCard, { wrapper });
}

afterEach(() => {
  cleanup();
  vi.useRealTimers();
});

test("follows the card through its wait and its attempt", async () => {
  vi.useFakeTimers({ now: new Date("2027-01-02T12:00:00Z") });
  const retry = vi.fn(() => new Promise(() => {}));
  const { result } = mount({ status: 429, retry_after: 5 }, { handlers: { retry } });
  expect(result.current).toMatchObject({
    title: "The request limit was reached",
    limit: expect.stringMatching(/after 12:00:05.PM UTC/),
    tone: "temporary",
    isWaiting: true,
    actions: [{ kind: "retry", label: "Try again", disabled: true }],
  });
  act(() => result.current.actions[0].run());
  expect(retry).not.toHaveBeenCalled();

  await act(() => vi.advanceTimersByTimeAsync(5000));
  expect(result.current).toMatchObject({ limit: "You can try again now.", actions: [{ disabled: false }] });
  act(() => result.current.actions[0].run());
  expect(result.current).toMatchObject({ isBusy: true, actions: [{ disabled: true }] });
});

test("gives one action for each choice", async () => {
  const choose = vi.fn();
  const choices = [{ value: "cus_1", label: "Leeds" }, { value: "cus_2" }];
  const { result } = mount({ type: "about:blank", status: 409, choices }, { handlers: { choose } });
  expect(result.current.actions.map(({ label }) => label)).toEqual(["Leeds", "cus_2"]);
  await act(async () => result.current.actions[1].run());
  expect(choose).toHaveBeenCalledWith(expect.anything(), { kind: "choose", choice: "cus_2" });
});

test.each([{ readOnly: true }, { state: "past" }])("offers nothing with %j", (props) => {
  expect(mount({ status: 429 }, { handlers: { retry() {} }, ...props }).result.current.actions).toEqual([]);
});

test("an action that was kept does nothing once it is no longer safe", async () => {
  const retry = vi.fn(() => Promise.reject(new Error("No answer")));
  const { result } = mount({ status: 429 }, { handlers: { retry } });
  const [kept] = result.current.actions;
  await act(async () => kept.run());
  expect(result.current.problem.outcome).toBe("unknown");
  await act(async () => kept.run());
  expect(retry).toHaveBeenCalledOnce();
});

test("nor once its card has gone", () => {
  const retry = vi.fn();
  const { result, unmount } = mount({ status: 429 }, { handlers: { retry } });
  unmount();
  result.current.actions[0].run();
  expect(retry).not.toHaveBeenCalled();
});
