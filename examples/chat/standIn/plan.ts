import { en } from "problem-ui/locales/en";
import type { Values } from "./readValues.js";
import { reportResult, reportStatus } from "./report.js";
import {
  type AnsweredCall,
  callsIn,
  hasFailed,
  statusIn,
  type ToolCall,
  type Turn,
  wasSkipped,
} from "./transcript.js";
import { understand, type Wish, type WriteTool } from "./understand.js";
import { howToAnswer, wayOn } from "./wayOn.js";

/** How to answer a message: with words, with calls that each need the one before, or with both. */
export interface Plan {
  say?: string;
  calls?: ToolCall[];
}

const HELP =
  "I’m a stand-in for a model, so I know only a few requests: “Invoice Globex for 2 days”, “Pay INV-1007”, “List the invoices”, “Make it 5 days”, “Try again” and “Cancel that”.";
const NOTHING_YET = `I haven’t tried anything yet. ${HELP}`;
const READS = ["listInvoices", "fetchPages"];
const DEFAULT_DUE_DATE = "2027-03-31";

function planInvoice({ customer, quantity, email, dueDate }: Values): Plan {
  if (!customer) return { say: "Whom should I invoice? Write it as “Invoice Globex for 2 days”." };
  if (quantity === undefined) return { say: `For how many days should I invoice ${customer}?` };

  const domain = customer.toLowerCase().replace(/[^a-z\d]/g, "") || "customer";
  const input = {
    customer,
    email: email ?? `ap@${domain}.example`,
    quantity,
    dueDate: dueDate ?? DEFAULT_DUE_DATE,
  };
  const assumed = [
    !email && `the address ${input.email}`,
    !dueDate && `the due date ${input.dueDate}`,
  ].filter(Boolean);
  return {
    say: assumed.length > 0 ? `I’ll use ${assumed.join(" and ")}.` : undefined,
    calls: [{ tool: "sendInvoice", input }],
  };
}

function planWrite(tool: WriteTool, values: Values): Plan {
  if (tool === "sendInvoice") return planInvoice(values);
  const { invoiceId, ...others } = values;
  if (Object.keys(others).length > 0)
    return { say: "For that I can take only an invoice’s number, such as INV-1007." };
  return invoiceId
    ? { calls: [{ tool, input: { invoiceId } }] }
    : { say: "For which invoice? Give its number, such as INV-1007." };
}

function planCorrection(values: Values, calls: AnsweredCall[]): Plan {
  const call = calls.findLast(({ input }) => Object.keys(values).every((name) => name in input));
  if (!call) return { say: `I have no request to change that in. ${HELP}` };
  if (!hasFailed(call.result))
    return { say: "That has already gone through, and I can’t change it. You can ask for a new one." };
  return { calls: [{ tool: call.tool, input: { ...call.input, ...values } }] };
}

function planAnotherTry(to: "goOn" | "repeat", last: AnsweredCall): Plan {
  const answer = howToAnswer(last.result);
  if (answer) return { say: `I sent nothing. ${answer}` };
  if (to === "repeat" || READS.includes(last.tool)) return { calls: [last] };
  if (wasSkipped(last.result))
    return { say: "You skipped that, so I sent nothing. Say “Do it again” if you want it after all." };
  return hasFailed(last.result)
    ? { calls: [last] }
    : { say: "My last call went through, so I sent nothing." };
}

function planWish(wish: Wish, calls: AnsweredCall[]): Plan {
  const last = calls.at(-1);
  switch (wish.to) {
    case "write":
      return planWrite(wish.tool, wish.values);
    case "read":
      return { calls: [wish.call] };
    case "correct":
      return planCorrection(wish.values, calls);
    case "cancel":
      if (!last) return { say: "All right. I have sent nothing." };
      return {
        say: "All right, I’ll send nothing more. I can’t undo what is in the records, or close a card.",
      };
    case "thank":
      return { say: "You’re welcome." };
    case "ask":
      return { say: last ? reportResult(last.result) : NOTHING_YET };
    case "goOn":
    case "repeat":
      return last ? planAnotherTry(wish.to, last) : { say: NOTHING_YET };
    case "unknown": {
      if (wish.words) return { say: `I didn’t follow “${wish.words}”, so I sent nothing. ${HELP}` };
      const way = last && wayOn(last.result);
      return { say: way ? `I sent nothing. ${way} ${HELP}` : HELP };
    }
  }
}

/** The two things that a card leaves to the model: taking up one of its options, and doing a prerequisite. */
function planRelayed(said: string, calls: AnsweredCall[]): Plan | undefined {
  const answer = said.split(": ").at(-1)?.trim().replace(/[.!]$/, "").toLowerCase();
  const isAnswer = (words: string) => words.toLowerCase() === answer;
  const latestOfEachTool = new Map(calls.map((call) => [call.tool, call]));
  for (const { tool, input, result } of latestOfEachTool.values()) {
    const { choices, prerequisite } = result.untrusted ?? {};
    const choice = choices?.find(({ value, label = value }) => isAnswer(value) || isAnswer(label));
    if (choice) return { calls: [{ tool, input: { ...input, customer: choice.value } }] };
    if (prerequisite?.tool && isAnswer(en["action.do_prerequisite"]))
      return {
        calls: [
          { tool: prerequisite.tool, input },
          { tool, input },
        ],
      };
  }
}

/** A card's message reads "Send invoice: Skip the rest", and the guard adds what came of it. */
function planAfterChoice(turn: Turn): Plan | undefined {
  const { said, notes } = turn;
  if (notes.length === 0 || !(said.includes(": ") || said === en["action.check_status"])) return;
  const status = statusIn(turn);
  return {
    say: status ? reportStatus(status) : "I have nothing more on record about that, so I sent nothing.",
  };
}

/** Reads an answer to "Whom should I invoice?". Any word could pass for a name, so it never completes a request. */
function asCustomer(said: string, waiting: Wish): Wish | undefined {
  if (waiting.to !== "write" || waiting.tool !== "sendInvoice") return;
  if (waiting.values.customer || waiting.values.quantity !== undefined) return;
  const wish = understand(`Invoice ${said}`);
  return wish.to === "write" ? { to: "correct", values: wish.values } : undefined;
}

/** A request that led to no call, since it lacked a value or was stopped, is taken up by "2 days" or "Try again". */
function latestWish(turns: Turn[]): Wish {
  let wish: Wish = { to: "unknown" };
  let waiting: Wish | undefined;
  for (const { said, rounds } of turns) {
    wish = understand(said);
    if (waiting && wish.to === "unknown") wish = asCustomer(said, waiting) ?? wish;
    if (waiting && wish.to === "goOn") wish = waiting;
    if (waiting?.to === "write" && wish.to === "correct")
      wish = { ...waiting, values: { ...waiting.values, ...wish.values } };

    if (rounds.length > 0 || wish.to === "cancel") waiting = undefined;
    else if (wish.to === "write" || wish.to === "read") waiting = wish;
  }
  return wish;
}

export function planFor(turns: Turn[]): Plan {
  const turn = turns.at(-1) as Turn;
  const calls = callsIn(turns.slice(0, -1));
  return planRelayed(turn.said, calls) ?? planAfterChoice(turn) ?? planWish(latestWish(turns), calls);
}
