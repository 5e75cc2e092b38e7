import type { ProblemHandlers, ProblemRootProps } from "problem-ui";
import { useState } from "react";

type ActionProps = Pick<ProblemRootProps, "handlers" | "state">;

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 700));

/** Props that make every action run: remedies fix the cause, a check finds the record, and a repeat succeeds. */
export function useStoryActions({ handlers, state }: ActionProps = {}): ActionProps {
  const [resolved, setResolved] = useState(false);
  const succeed = () => pause().then(() => setResolved(true));
  const fix = () => pause().then(() => ({ status: "fixed" }));
  const standard: ProblemHandlers = {
    retry: succeed,
    resume: succeed,
    edit_input: succeed,
    choose: succeed,
    repeat: succeed,
    amend: succeed,
    start_new: succeed,
    sign_in: fix,
    request_access: fix,
    fix_account: fix,
    do_prerequisite: fix,
    check_status: () => pause().then(() => ({ status: "completed", id: "pay_5531" })),
    skip: () => ({ status: "skipped" }),
    stop: () => setResolved(true),
  };
  return { handlers: { ...standard, ...handlers }, state: resolved ? "resolved" : state };
}
