import type { History } from "../../conversation/history.js";
import type { IntentCopy, Reply } from "../../conversation/protocol.js";
import { type Intent, isWrite } from "../../recovery/intent.js";
import { randomId } from "../../recovery/keys.js";
import type { IntentEvent } from "../../recovery/reduce.js";
import { toStored, toStoredStep } from "../../recovery/stored.js";
import { compact } from "../../recovery/toView.js";
import { type ChatGuardOptions, factsAbout } from "./options.js";

type Link = Pick<IntentCopy, "toolCallId" | "messageId" | "refused" | "returned">;

/** Keeps the transcript's copies of the intents up to date, sending each step apart from its intent. */
export class Publisher {
  readonly #options: ChatGuardOptions;
  readonly #prefix = randomId(4);
  /** The revision of each intent that the page has. */
  readonly #shown = new Map<string, number>();
  /** The part of this reply that each intent's changes go to. */
  readonly #parts = new Map<string, { id: string; link: Link; hasSteps?: boolean }>();
  #count = 0;
  #isQuiet = false;

  constructor(options: ChatGuardOptions, { intents, guarded }: History) {
    this.#options = options;
    for (const id of guarded) this.#shown.set(id, intents.get(id)?.revision ?? -1);
  }

  isCurrent = ({ id, revision }: Intent): boolean => this.#shown.get(id) === revision;

  /** From now on, the intent's copies belong to this call. */
  link(intentId: string, link: Link): void {
    this.#parts.set(intentId, { id: `${this.#prefix}-${this.#count++}`, link });
  }

  publish(intent: Intent): void {
    if (!isWrite(intent)) return;
    if (!this.#parts.has(intent.id)) this.link(intent.id, {});
    const part = this.#parts.get(intent.id) as { id: string; link: Link; hasSteps?: boolean };
    const { tool } = intent;
    const facts = factsAbout(this.#options.tools[tool ?? ""]);
    this.#options.checkpoint(part.id, compact({ ...part.link, tool, facts, intent: toStored(intent) }));
    part.hasSteps = true;
    this.#shown.set(intent.id, intent.revision);
  }

  /** A route that loads its history has seen more than a stale tab, so these are sent whatever it holds. */
  publishWithRival(intent: Intent, intents: ReadonlyMap<string, Intent>): void {
    const rival = intents.get(intent.question?.rival ?? "");
    if (rival) this.publish(rival);
    this.publish(intent);
  }

  /** Says once that a call belongs to this intent, and leaves its later copies where they were. */
  mention(intent: Intent, link: Link): void {
    const part = this.#parts.get(intent.id);
    this.link(intent.id, link);
    this.publish(intent);
    if (part) this.#parts.set(intent.id, part);
  }

  /** Makes changes that the page may know already, or has no need to know. */
  async quietly(change: () => Promise<void>): Promise<void> {
    this.#isQuiet = true;
    await change().finally(() => {
      this.#isQuiet = false;
    });
  }

  onChange(intent: Intent, event: IntentEvent | undefined): void {
    if (this.#isQuiet || event?.type === "lease") return;
    const step = event?.type === "step" && intent.status === "running" && intent.steps[event.at];
    if (!step || step.key !== event.step.key || !this.#parts.get(intent.id)?.hasSteps) {
      this.publish(intent);
      return;
    }
    const { id: intentId, revision } = intent;
    const data = { intentId, revision, at: event.at, step: toStoredStep(step) };
    this.#options.checkpoint(`${this.#prefix}-${intentId}-${event.at}`, data);
    this.#shown.set(intentId, revision);
  }

  mark(reply: Reply): void {
    this.#options.checkpoint(this.#prefix, { reply: compact(reply) });
  }
}
