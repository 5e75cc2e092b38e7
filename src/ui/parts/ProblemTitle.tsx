"use client";

import {
  type ComponentPropsWithoutRef,
  type ComponentPropsWithRef,
  createElement,
  forwardRef,
  type ReactElement,
} from "react";
import { operationName } from "../../problem/text/names.js";
import { useCard } from "../card/context.js";
import { headingText } from "../card/heading.js";

export interface ProblemTitleProps extends Omit<ComponentPropsWithoutRef<"h3">, "children" | "id"> {
  /** Swaps the heading for your own element. Spread the props onto it. */
  render?: (props: ComponentPropsWithRef<"h3">) => ReactElement;
}

/** What went wrong, and in which operation. Renders a heading at the root's `headingLevel`. */
export const ProblemTitle = forwardRef<HTMLHeadingElement, ProblemTitleProps>(function ProblemTitle(
  { render, ...native },
  ref,
) {
  const card = useCard();
  const heading = headingText(card);
  const operation = operationName(card.problem);
  const children = operation ? (
    <>
      <span>{heading}</span> <small data-part="operation">{operation}</small>
    </>
  ) : (
    heading
  );
  const props = { "data-part": "title", ...native, id: card.titleId, ref, children };
  return render ? render(props) : createElement(`h${card.headingLevel}`, props);
});
