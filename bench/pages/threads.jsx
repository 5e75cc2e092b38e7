import { useAgentProblems } from "problem-ui/ag-ui";
import { usePageTools } from "problem-ui/ai-sdk";
import { useStreamProblems } from "problem-ui/langgraph";
import { useChatProblems } from "problem-ui/tanstack-ai";
import { flushSync } from "react-dom";
import { conversation, question } from "../conversation.js";
import { measure, newRoot, show } from "./harness.jsx";

const options = { effects: { send: "write" } };

/** A write for each message from the person, of which every tenth is turned down. */
const turnsIn = (length) =>
  Array.from({ length: length / 2 }, (_, index) => {
    const result =
      index % 10 === 9 ? { problem: { status: 429, title: "Slow down" } } : { id: `inv_${index}` };
    return { id: `call_${index}`, args: { index }, content: JSON.stringify(result) };
  });

const STACKS = {
  langgraph: {
    use: ({ messages }) => useStreamProblems({ messages, isLoading: true }, options),
    toMessages: ({ id, args, content }) => [
      { type: "human", id: `ask ${id}`, content: "Send it." },
      { type: "ai", id: `reply ${id}`, content: "", tool_calls: [{ id, name: "send", args }] },
      { type: "tool", id: `result ${id}`, tool_call_id: id, content },
    ],
  },
  "ag-ui": {
    use: (agent) => useAgentProblems(agent, options),
    toMessages: ({ id, args, content }) => [
      { role: "user", id: `ask ${id}`, content: "Send it." },
      {
        role: "assistant",
        id: `reply ${id}`,
        toolCalls: [{ id, function: { name: "send", arguments: JSON.stringify(args) } }],
      },
      { role: "tool", id: `result ${id}`, toolCallId: id, content },
    ],
  },
  "tanstack-ai": {
    use: ({ messages }) => useChatProblems({ messages, isLoading: true }, options),
    toMessages: ({ id, args, content }) => [
      { role: "user", id: `ask ${id}`, parts: [] },
      {
        role: "assistant",
        id: `reply ${id}`,
        parts: [
          { type: "tool-call", id, name: "send", arguments: JSON.stringify(args) },
          { type: "tool-result", toolCallId: id, content },
        ],
      },
    ],
  },
};

function Thread({ use, source, turns }) {
  const problems = use(source);
  return turns.filter(({ id }) => problems.of(id)).length;
}

function startThread({ use, toMessages }, length) {
  const [root, turns] = [newRoot(), turnsIn(length)];
  const source = { messages: turns.flatMap(toMessages), isRunning: true };
  source.subscribe = (subscriber) => ({ unsubscribe: () => {}, ...Object.assign(source, { subscriber }) });
  const render = () => show(root, <Thread use={use} source={source} turns={turns} />);
  function addToken() {
    source.messages = source.messages.with(-1, { ...source.messages.at(-1) });
    if (source.subscriber) flushSync(source.subscriber.onMessagesChanged);
    else render();
  }
  return { render, addToken };
}

function PageTools({ chat, onReady }) {
  onReady(usePageTools(chat));
  return null;
}

async function callPageTool(length) {
  const toolMetadata = { problem: { effect: "write", external: true } };
  const call = { type: "tool-add", toolCallId: "new", state: "input-available", input: {}, toolMetadata };
  const { messages } = await conversation(length);
  messages.push(question("new"), { id: "reply", role: "assistant", parts: [call] });
  await new Promise((addToolOutput) => {
    let runTool;
    const chat = { id: "chat", messages, addToolOutput };
    show(newRoot(), <PageTools chat={chat} onReady={(run) => (runTool = run)} />);
    performance.mark("start");
    runTool({ ...call, toolName: "add" }, () => ({ id: "item_1" }));
  });
  performance.mark("end");
}

window.tasks = {};
for (const length of [200, 2000]) {
  window.tasks[`page tool ${length}`] = () => callPageTool(length);
  for (const [name, stack] of Object.entries(STACKS)) {
    window.tasks[`${name} open ${length}`] = () => measure(startThread(stack, length).render);
    window.tasks[`${name} tokens ${length}`] = () => {
      const { render, addToken } = startThread(stack, length);
      render();
      measure(() => Array.from({ length: 100 }, addToken));
    };
  }
}
