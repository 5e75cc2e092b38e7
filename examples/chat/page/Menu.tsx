import type { ReactElement } from "react";
import { FLOWS } from "../forms/flows.js";
import { FIRST_SCENARIOS, INTERRUPTIONS, OTHER_FAILURES, SCENARIOS } from "../scenarios.js";
import { type Demo, describe } from "./runs.js";

const demosOf = (view: Demo["view"], entries: object): Demo[] =>
  Object.keys(entries).map((id) => ({ view, id }) as Demo);

const GROUPS = {
  "Start here": demosOf("chat", FIRST_SCENARIOS),
  "Tabs, edits and Stop": demosOf("chat", INTERRUPTIONS),
  "More failures": demosOf("chat", OTHER_FAILURES),
  "In assistant-ui": demosOf("assistant", { partial: SCENARIOS.partial, stop: SCENARIOS.stop }),
  "In a form, with the hooks": demosOf("form", FLOWS),
};

/** A scenario without the kit shares its entry with the one that has it. */
const WITH_KIT: Partial<Record<Demo["view"], Demo["view"]>> = { plain: "chat", plainForm: "form" };

interface MenuProps {
  current: Demo | undefined;
  onPick: (demo: Demo) => void;
}

export function Menu({ current, onPick }: MenuProps): ReactElement {
  const currentView = current && (WITH_KIT[current.view] ?? current.view);
  const isCurrent = ({ view, id }: Demo): boolean => view === currentView && id === current?.id;
  return (
    <nav id="menu" aria-label="Scenarios">
      {Object.entries(GROUPS).map(([title, demos], position) => (
        <details key={title} aria-label={title} open={position === 0 || demos.some(isCurrent)}>
          <summary>{title}</summary>
          {demos.map((demo) => (
            <button key={demo.id} type="button" aria-current={isCurrent(demo)} onClick={() => onPick(demo)}>
              {describe(demo).name}
            </button>
          ))}
        </details>
      ))}
    </nav>
  );
}
