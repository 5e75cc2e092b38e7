import {
  type ComponentPropsWithoutRef,
  type ComponentRef,
  createElement,
  type ForwardRefExoticComponent,
  forwardRef,
  type ReactNode,
  type RefAttributes,
} from "react";
import { type Card, useCard } from "../card/context.js";

type Tag = "div" | "p" | "details";
export type PartProps<T extends Tag> = Omit<ComponentPropsWithoutRef<T>, "children">;
type Part<T extends Tag> = ForwardRefExoticComponent<PartProps<T> & RefAttributes<ComponentRef<T>>>;

/** A part is one element that takes native props and a ref. With nothing to say it renders nothing. */
export function definePart<T extends Tag>(
  tag: T,
  name: string,
  contentOf: (card: Card) => ReactNode,
): Part<T> {
  const part = forwardRef((props, ref) => {
    const content = contentOf(useCard());
    return content ? createElement(tag, { "data-part": name, ...props, ref }, content) : null;
  });
  part.displayName = `Problem.${name}`;
  return part as Part<T>;
}
