import { toConversation } from "../../chat/ai-sdk/toConversation.js";
import { createCards } from "../../chat/createCards.js";
import { createHistoryReader } from "../../chat/createHistoryReader.js";
import { readChatError } from "../../chat/replyCard.js";
import { Witness } from "../../conversation/Witness.js";
import { en } from "../../problem/locales/en.js";
import { createTranslator } from "../../problem/text/translator.js";
import { fullReader } from "../../read/reader.js";
import { memoryJournal } from "../../server/index.js";
import { CUSTOMERS, must } from "./World.js";

const t = createTranslator(en, "en");

// A server that was killed holds its leases until they lapse, so the clock jumps past them.
const realNow = Date.now;
let skippedMs = 0;
Date.now = () => realNow() + skippedMs;

const READING = { reader: fullReader };

const GESTURES = "type,type,answer,answer,answer,restart,other tab,regenerate,edit,trim".split(",");
const LOADS = ["reload", "new tab", "race"];

/** A guarded chat with tabs, a careless model and a server that restarts. `createChat` is one of the carriers. */
export class Conversation {
  constructor(world, createChat) {
    Object.assign(this, { world, createChat });
    // A journal in memory is lost at each restart, and then the transcript is all that there is.
    this.isForgetful = world.chance(0.3);
    this.journal = { ...memoryJournal(), local: this.isForgetful };
    this.process = {};
    this.tabs = [this.openTab([])];
    [this.tab] = this.tabs;
    world.interruptions = { stop: () => this.tab.chat.stop(), crash: () => this.restart() };
    world.log(this.isForgetful ? "forgetful" : "durable");
  }

  restart() {
    this.world.log("restart");
    this.process.isDead = true;
    this.process = {};
    void this.tab.chat.stop();
    skippedMs += 60_000;
    if (this.isForgetful) this.journal = memoryJournal();
  }

  openTab(messages) {
    const tab = { read: createHistoryReader(), witness: new Witness(), isTrimmed: this.tab?.isTrimmed };
    tab.chat = this.createChat(messages, (sent) => this.plan(sent, tab));
    this.view(tab);
    return tab;
  }

  /** What `problemFetch` sends. */
  withAbsentWork(messages, tab) {
    const { history } = this.view(tab, true);
    tab.hasAsked = true;
    const last = messages.at(-1);
    const absent = tab.witness.tellGuard(history);
    return messages.with(-1, { ...last, metadata: { problem: { ...last.metadata?.problem, absent } } });
  }

  /** Each tab whose reply has ended tells the others what it has seen. */
  shareTestimony() {
    for (const tab of this.tabs.filter(({ hasAsked }) => hasAsked)) {
      tab.hasAsked = false;
      this.view(tab);
      const news = tab.witness.tellTabs();
      for (const other of this.tabs) if (other !== tab) other.witness.hear(news);
    }
  }

  /** A page that has just loaded has only its transcript, and a forgetful server needs more than that. */
  canLoadAfresh() {
    const { history } = this.view(this.tab);
    return !this.isForgetful || !this.tab.witness.findAbsent(history, history.unfinished);
  }

  plan(messages, tab) {
    const { world, process, journal } = this;
    const living =
      (method) =>
      (...args) =>
        process.isDead ? Promise.reject(new Error("dead")) : journal[method](...args);
    const plan = {
      options: {
        chatId: "chat",
        messages: this.withAbsentWork(messages, tab),
        journal: { local: journal.local, read: living("read"), append: living("append") },
        onError() {},
      },
      policy: { ...world.policy, effect: "write", usesSteps: world.shape !== "single" },
      moves: this.movesFor(tab, messages.at(-1).parts[0].text, CUSTOMERS.filter(world.isComplete)),
      run: (input, context) => world.track(world.run(input, context, process)),
    };
    world.track(new Promise((onEnd) => Object.assign(plan, { onEnd })));
    if (world.faultsLeft <= 0 || !world.chance(0.35)) return plan;

    world.faultsLeft--;
    // Behind a half-open connection, the server carries on.
    const [after, how] = [Math.floor(world.random() * 20), world.pick(["cut", "stop", "half-open", "crash"])];
    world.log(" ", how, "after", after);
    const onCut = { stop: () => void tab.chat.stop(), crash: () => this.restart() }[how] ?? (() => {});
    return { ...plan, cut: { after, onCut, isNoticed: how !== "half-open" } };
  }

  /** The model calls for the customers that the message names, and may repeat or reword any call. */
  *movesFor(tab, text, completeBefore) {
    const { world } = this;
    const named = CUSTOMERS.filter((who) => text.includes(who));
    const called = new Set();
    const call = (who) => {
      // Other words for work that the model can see is done are a new request, as far as anyone can tell.
      const mayReword =
        !world.isComplete(who) ||
        !(
          called.has(who) ||
          tab.isTrimmed ||
          this.isForgetful ||
          this.showsDone(tab, who) ||
          !named.includes(who)
        );
      called.add(who);
      const input = world.inputFor(who, mayReword);
      world.log("  model", input);
      return ["run", input];
    };
    if (named.length > 1 && world.chance(0.5)) yield named.map(call);
    else for (const who of named) yield world.chance(0.15) ? Array(2).fill(call(who)) : [call(who)];
    // After another write has finished, a repeat is plainly deliberate, as in lock, unlock, lock.
    const isTempting = (who) =>
      named.length > 0
        ? named.includes(who) && (!world.isComplete(who) || named.length === 1)
        : world.lastRun[who] &&
          !this.showsDone(tab, who) &&
          (completeBefore.includes(who) || !CUSTOMERS.every(world.isComplete));
    while (CUSTOMERS.some(isTempting) && world.chance(0.3))
      yield [call(world.pick(CUSTOMERS.filter(isTempting)))];
  }

  view({ chat, read, witness }, streaming = false) {
    const history = read(chat.messages, streaming, READING);
    const thrown = !streaming && chat.error && readChatError(chat.error, history, READING);
    const sendMessage = (message) => this.world.track(chat.sendMessage(message));
    const setMessages = (messages) => Object.assign(chat, { messages });
    const conversation = toConversation({ messages: chat.messages, sendMessage, setMessages });
    const built = createCards(history, () => conversation, {
      streaming,
      live: true,
      canResend: true,
      thrown,
      t,
    });
    witness.follow({ messages: chat.messages, history });
    witness.see(history, built.lostTurns);
    const cards = [
      ...history.calls.map((call) => built.findCard(call.id, (other) => other === call)),
      built.chat,
    ].filter(Boolean);
    return { history, cards, open: cards.filter(({ state }) => state === "open") };
  }

  showsDone(tab, who) {
    const intents = [...tab.read(tab.chat.messages, false, READING).intents.values()];
    return intents.some(
      ({ status, summary, input }) => status === "done" && (summary?.[0]?.value ?? input?.value.who) === who,
    );
  }

  type(tab = this.tab, whom = this.world.pick([["alice"], ["bob"], CUSTOMERS, []]), messageId = undefined) {
    // To ask again for what the page shows as done is to ask for it twice.
    const text = `Do ${whom.filter((who) => !this.showsDone(tab, who)).join(" and ")}`;
    this.world.log(messageId ? "edit" : "type", text);
    return tab.chat.sendMessage({ text, messageId });
  }

  answer(tab = this.tab, choose = this.world.pick) {
    const { open } = this.view(tab);
    return open.length > 0 && this.world.answer(choose(open), open);
  }

  async doAnything() {
    const { world, tabs } = this;
    const loads = this.tab.chat.messages.length > 0 && this.canLoadAfresh() ? LOADS : [];
    const gesture = this.tab.chat.messages.length === 0 ? "type" : world.pick([...GESTURES, ...loads]);
    const { chat } = this.tab;
    const asked = chat.messages.filter(({ role }) => role === "user");
    this.hasReplied = gesture === "type";
    if (gesture !== "type" && gesture !== "answer") world.log(gesture);

    if (gesture === "type") await this.type();
    if (gesture === "answer") this.answer();
    if (gesture === "restart") this.restart();
    if (gesture === "reload") this.tab = tabs[tabs.indexOf(this.tab)] = this.openTab(chat.messages);
    if (gesture === "other tab") this.tab = world.pick(tabs);
    if (gesture === "new tab" || gesture === "race") tabs.push(this.openTab(chat.messages));
    if (gesture === "race") for (const tab of [this.tab, tabs.at(-1)]) this.answer(tab, ([first]) => first);
    if (gesture === "regenerate") await chat.regenerate();
    if (gesture === "edit" && asked.length > 0) await this.type(this.tab, undefined, world.pick(asked).id);
    if (gesture === "trim" && asked.length > 1) {
      chat.messages = chat.messages.slice(chat.messages.indexOf(world.pick(asked.slice(1))));
      this.tab.isTrimmed = true;
    }
  }

  async goOn() {
    const { world } = this;
    const isAboutWork = ({ problem, handlers }) => problem.inputSummary || handlers.check_status;
    const card = this.view(this.tab).open.findLast(isAboutWork);
    this.hasReplied = true;
    // An input that was lost with the journal is left to the model, and this one never reads its notes.
    const isIgnored =
      this.isForgetful && world.trace.slice(-2).every((line) => /^press (retry|resume)/.test(line));
    if (card && !isIgnored) world.answer(card, this.view(this.tab).open);
    else await this.type(this.tab, [CUSTOMERS.find((who) => !world.isComplete(who))]);
  }

  check() {
    const { world, tab } = this;
    this.shareTestimony();
    const { history, cards } = this.view(tab);
    const succeeded = new Set(
      history.calls.filter(({ status }) => status === "succeeded").map(({ input }) => input.who),
    );
    for (const who of succeeded) must(world.isComplete(who), `a success for ${who}, whose work is not done`);
    // A tab hears of another's work, and of what it has dropped, with its next reply.
    if (!this.hasReplied) return;
    // After a cut, the one thing on offer is the check that brings everything back.
    if (cards.some(({ state, handlers }) => state === "open" && handlers.check_status && !handlers.settle))
      return;
    const isAccountedFor = (who) => succeeded.has(who) || (tab.isTrimmed && world.isComplete(who));
    world.checkCards(
      cards.map(({ problem }) => problem),
      isAccountedFor,
    );
  }
}
