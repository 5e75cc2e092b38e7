/** A call that carries out the person's choice. Run it as you would the model's, before the model. */
export interface ChosenCall {
  id: string;
  tool: string;
  input: unknown;
}

type Offered = readonly { name: string }[];

/** Whether the model itself could have called this tool. `toolChoice` is a mode or the name of a tool. */
function isOnOffer(tool: string, tools: Offered, toolChoice = "auto"): boolean {
  return tools.some(({ name }) => name === tool) && ["auto", "required", "any", tool].includes(toolChoice);
}

/** Says for each step whether the chosen call takes the model's place in it. Only the first step can be taken. */
export function firstTurn(tool: string): (tools: Offered, toolChoice?: string) => boolean {
  let steps = 0;
  return (tools, toolChoice) => steps++ === 0 && isOnOffer(tool, tools, toolChoice);
}
