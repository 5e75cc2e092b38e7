import { hasFailed, type Result, type ToolCall } from "./transcript.js";

/** Turns the one call that was wanted into rounds of calls. `last` is the newest result among them so far. */
type Habit = (call: ToolCall, last: Result | undefined) => ToolCall[][];

const withInput = ({ tool, input }: ToolCall, changes: object): ToolCall => ({
  tool,
  input: { ...input, ...changes },
});

/** Mistakes that real models make. A scenario can give the stand-in one, for the first call that it makes. */
export const HABITS = {
  /** Gets the tool's name wrong at first. */
  misnames: (call) => [[{ ...call, tool: call.tool.replace(/[A-Z]/g, "_$&").toLowerCase() }], [call]],

  /** Overlooks that its call succeeded. */
  forgetful: (call) => [[call], [call]],

  /** Calls twice at once, and then once more with the name in capitals. */
  careless(call) {
    const { customer } = call.input;
    const reworded =
      typeof customer === "string" ? withInput(call, { customer: customer.toUpperCase() }) : call;
    return [[call, call], [reworded]];
  },

  /** Rewords a search for as long as it fails. */
  stubborn(call, last) {
    if (call.tool !== "listInvoices" || (last && !hasFailed(last))) return [[call]];
    const endings = ["", " invoice", " bill", " fee", " 2026", " 2027", " draft"];
    return endings.map((ending) => [withInput(call, { search: `${call.input.search}${ending}` })]);
  },
} satisfies Record<string, Habit>;

export type HabitName = keyof typeof HABITS;
