import { QueryClient } from "@tanstack/react-query";
import { vi } from "vitest";
import { describeSequences } from "../testing/sequences/describeSequences.js";
import { CUSTOMERS, must } from "../testing/sequences/World.js";
import { Mutator } from "./Mutator.js";

vi.mock("../recovery/admit.js", async (original) =>
  (await import("../testing/sequences/brokenAdmit.js")).breakableAdmit(original),
);

/** A form, which may be closed and opened again, in a tab that may be reloaded. */
class Form {
  succeeded = new Set();

  constructor(world) {
    this.world = world;
    // Without storage the work outlives its component, but not the page.
    this.isStored = world.chance(0.6);
    world.interruptions = {
      stop: () => this.hook.stop(),
      reopen: () => this.reopen(),
      ...(this.isStored && { reload: () => this.reload() }),
    };
    this.reload();
  }

  reload() {
    this.world.log("reload");
    if (this.page) this.page.isDead = true;
    this.page = { client: new QueryClient({ defaultOptions: { mutations: { gcTime: Infinity } } }) };
    this.mount();
  }

  reopen() {
    this.world.log("reopen");
    this.unmount();
    this.hasLeftWork = true;
    this.mount();
  }

  mount() {
    const { world, page } = this;
    this.hook = new Mutator(page.client, {
      ...world.policy,
      effect: "write",
      operation: "Invoice",
      mutationFn: (input, context) => world.track(world.run(input, context, page)),
      onSuccess: (_, { who }) => {
        if (page.isDead) return;
        if (!world.isComplete(who)) this.lie = `a success for ${who}, whose work is not done`;
        this.succeeded.add(who);
      },
      ...(this.isStored && {
        saved: JSON.parse(this.storage ?? "null"),
        onSave: (saved) => {
          if (!page.isDead) this.storage = JSON.stringify(saved ?? null);
        },
      }),
    });
    this.unmount = this.hook.mount();
  }

  /** The form's own card, and the app's banner. */
  get cards() {
    const { desk } = this.hook;
    const { shown } = this.hook.own;
    const own =
      shown && shown.status !== "done" && shown.status !== "skipped" ? [[this.hook.own, shown]] : [];
    const left = [...desk.owners].flatMap((owner) => owner.unshown().map((intent) => [owner, intent]));
    return [...own, ...left].map(([owner, intent]) => ({
      problem: desk.problemFor(intent),
      handlers: owner.hook.handlers(intent),
    }));
  }

  submit(who, times = 1) {
    if (this.succeeded.has(who)) return;
    // A form that was closed knows its work again only by an equal input.
    const input = this.world.inputFor(who, !this.hasLeftWork);
    this.world.log("mutate", input, times);
    this.world.lastRun[who] ??= input;
    for (let click = 0; click < times; click++)
      this.world.track(this.hook.mutateAsync({ ...input })).catch(Object);
  }

  answer(card = this.world.pick(this.cards)) {
    return card && this.world.track(Promise.resolve(this.world.answer(card, this.cards)));
  }

  doAnything() {
    const { world } = this;
    const gesture = world.pick([
      "submit",
      "submit",
      "double click",
      "both",
      "answer",
      "answer",
      "reopen",
      "reload",
    ]);
    if (gesture === "answer") return this.answer();
    if (gesture === "reopen" || gesture === "reload") return world.interruptions[gesture]?.();
    for (const who of gesture === "both" ? CUSTOMERS : [world.pick(CUSTOMERS)])
      this.submit(who, gesture === "double click" ? 2 : 1);
  }

  goOn() {
    return this.cards.length > 0
      ? this.answer(this.cards[0])
      : this.submit(CUSTOMERS.find((who) => !this.world.isComplete(who)));
  }

  check() {
    must(!this.lie, this.lie);
    this.world.checkCards(
      this.cards.map(({ problem }) => problem),
      (who) => this.succeeded.has(who),
    );
  }
}

describeSequences((world) => new Form(world), {
  quick: 1000,
  long: 49_000,
  sabotages: [
    ["ask", "correct"],
    ["ask", "run"],
    ["refuse", "run"],
    ["continue", "run"],
  ],
});
