import type { ProblemHandlers, ProblemRootProps } from "problem-ui";
import { type ReactNode, useState } from "react";

export type HandlerName = keyof ProblemHandlers;

type Ending = "succeeds" | "fixes" | "finds" | "skips" | "opens";

/** How each handler ends in a story. Nothing stands behind these cards, so the story says so each time. */
const ENDINGS = {
  retry: "succeeds",
  resume: "succeeds",
  check_status: "finds",
  edit_input: "opens",
  sign_in: "fixes",
  request_access: "fixes",
  fix_account: "fixes",
  do_prerequisite: "fixes",
  choose: "succeeds",
  repeat: "succeeds",
  amend: "succeeds",
  start_new: "succeeds",
  skip: "skips",
} as const satisfies Partial<Record<HandlerName, Ending>>;

const RESULTS: Record<Ending, { says: string; settlement?: object }> = {
  succeeds: { says: "succeeded" },
  fixes: { says: "removed the cause", settlement: { status: "fixed" } },
  finds: { says: "found that it went through", settlement: { status: "completed" } },
  skips: { says: "skipped it", settlement: { status: "skipped" } },
  opens: { says: "ran. An app would go to its form here" },
};

export const SIMULATED = Object.keys(ENDINGS) as HandlerName[];

/** What a handler has to resolve with for the card to move on, if anything. */
export const settlementOf = (name: HandlerName): object | undefined =>
  name in ENDINGS ? RESULTS[ENDINGS[name as keyof typeof ENDINGS]].settlement : undefined;

type Simulated = Pick<ProblemRootProps, "handlers" | "state">;

/** Props that make a card's actions run, and a line that says what was pretended. Given handlers come first. */
export function useSimulation({
  handlers,
  state = "open",
}: Simulated): [props: Required<Simulated>, line: ReactNode] {
  const [last, setLast] = useState<{ name: string; ending: Ending }>();

  async function run(name: string, ending: Ending): Promise<object | undefined> {
    await new Promise((resolve) => setTimeout(resolve, 700));
    setLast({ name, ending });
    return RESULTS[ending].settlement;
  }

  const simulated = Object.entries(ENDINGS).map(([name, ending]) => [name, () => run(name, ending)]);
  return [
    {
      handlers: { ...Object.fromEntries(simulated), ...handlers },
      state: last?.ending === "succeeds" ? "resolved" : state,
    },
    last && (
      <p className="aside" dir="ltr" lang="en">
        Simulated: the {last.name} handler {RESULTS[last.ending].says}.
      </p>
    ),
  ];
}

/** Switches off each simulated handler that is not named. */
export const only = (names: HandlerName[]): ProblemHandlers =>
  Object.fromEntries(SIMULATED.filter((name) => !names.includes(name)).map((name) => [name, undefined]));

export const allBut = (name: HandlerName): HandlerName[] => SIMULATED.filter((other) => other !== name);
