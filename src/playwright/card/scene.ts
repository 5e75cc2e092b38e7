import type { ElementHandle, JSHandle, Page } from "@playwright/test";
import type { Outline } from "../browser/findPassages.js";
import type { Cleanup } from "./withCleanup.js";

/** The card under inspection. */
export interface Scene {
  page: Page;
  outline: JSHandle<Outline>;
  /** The iframes between the card and the page, innermost first. Each may have its own origin. */
  frames: ElementHandle<HTMLElement>[];
  cleanup: Cleanup;
}
