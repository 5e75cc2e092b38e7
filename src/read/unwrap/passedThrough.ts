import { asText, type Fields } from "../values.js";

/** Ten frames fit, which is all that a runtime keeps by default. */
const MAX_FRAMES_TEXT = 4000;

/**
 * Whether an error's stack has a frame like this. A client that rethrows the error of `fetch` leaves no other
 * mark on it. A minifier may remove this one too, so a missing frame proves nothing.
 */
export function passedThrough({ stack, message }: Fields, frame: RegExp): boolean {
  const frames = asText(stack)?.replace(asText(message) ?? "", "") ?? "";
  return frame.test(frames.slice(0, MAX_FRAMES_TEXT));
}
