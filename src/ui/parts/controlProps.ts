import type { ComponentPropsWithoutRef } from "react";
import type { Card } from "../card/context.js";
import { isOccupied } from "../card/offers.js";

export type ButtonProps = ComponentPropsWithoutRef<"button"> & {
  "data-action"?: string;
  /** Present on the one button that should stand out. */
  "data-primary"?: "";
};

/** A button that cannot be used stays focusable, so that it can be found and focus is not lost. */
export function controlProps(card: Card, control: string, run: () => void, held = false): ButtonProps {
  const { busy } = card.activity;
  const disabled = held || isOccupied(card);
  return {
    type: "button",
    "aria-disabled": disabled || undefined,
    "aria-busy": busy === control || undefined,
    // The second click of a double click may land on whichever button took the first one's place.
    onClick: ({ detail }) => {
      if (!disabled && detail < 2) run();
    },
  };
}
