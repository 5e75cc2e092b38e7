import { useChat } from "@ai-sdk/react";
import { Window } from "happy-dom";
import { afterEach, expect, vi } from "vitest";
import { useChatProblems, usePageTools } from "../chat/ai-sdk/index.js";
import { ProblemView } from "../ui/index.js";

// Only the DOM is simulated. Vitest's DOM environment would replace fetch and streams as well.
const window = new Window();
for (const name of ["window", "document", "navigator"]) vi.stubGlobal(name, window[name]);
const { cleanup, render } = await import("@testing-library/react/pure");
afterEach(cleanup);

export const until = (check) => vi.waitFor(check, { timeout: 10_000, interval: 5 });

/** Renders an element, and reads and presses its cards as a person would. */
export function open(element) {
  const { container, rerender, unmount } = render(element);
  const all = (selector) => [...container.querySelectorAll(selector)];
  const describe = (card) => `${card.dataset.state}: ${card.textContent}`;
  const page = {
    rerender,
    unmount,
    text: () => container.textContent,
    cards: () => all("[data-problem]").map(describe),
    openCards: () => all('[data-state="open"]').map(({ textContent }) => textContent),
    buttons: () => all('[data-part="actions"] button').map(({ textContent }) => textContent),
    /** Waits for an open card with this text. */
    shows: (text) => until(() => expect(page.openCards()).toContainEqual(expect.stringMatching(text))),
    showsNothingOpen: () => until(() => expect(page.openCards()).toEqual([])),
    typeId(id) {
      all("input").at(-1).value = id;
    },
    /** Presses the last button with this label, on a card with this text. */
    async press(label, onCard = "") {
      const find = () =>
        all("button").findLast(
          (button) =>
            button.textContent === label &&
            !button.hasAttribute("aria-disabled") &&
            (button.closest("[data-problem]")?.textContent ?? "").includes(onCard),
        );
      await until(() => expect(find(), `"${label}" in ${page.cards().join("\n")}`).toBeDefined());
      find().click();
      await new Promise((resolve) => setTimeout(resolve, 5));
    },
  };
  return page;
}

export function Transcript({ chat: instance, options, onProblems }) {
  const chat = useChat({ chat: instance });
  const problems = { ...useChatProblems(chat, options), runTool: usePageTools(chat, options) };
  const cards = chat.messages.flatMap(({ id, parts }) =>
    parts.map((part, index) => [`${id} ${index}`, problems.of(part)]),
  );
  const shown = [...cards, ["chat", problems.chat]].filter(([, card]) => card);
  onProblems?.(
    problems,
    shown.map(([, card]) => card),
  );
  return shown.map(([key, card]) => <ProblemView key={key} {...card} />);
}

/** A chat's cards. `press` waits for the reply, in which the model makes the given moves. */
export function openChat(session, { chat = session.chat, ...options } = {}) {
  const seen = {};
  const page = open(
    <Transcript chat={chat} options={options} onProblems={(problems) => Object.assign(seen, problems)} />,
  );
  return {
    ...page,
    runTool: (...args) => seen.runTool(...args),
    async press(label, { on, moves = [] } = {}) {
      const requests = session.sockets.length;
      session.moves.splice(0, Infinity, ...moves);
      await page.press(label, on);
      if (/Not sure|Copy/.test(label)) return;
      await until(() =>
        expect([session.sockets.length > requests, /ready|error/.test(chat.status)]).toEqual([true, true]),
      );
    },
  };
}
