// OpenAI's two APIs, each as a way to read a request into chat messages and a way to write an answer.

const asEvents = (events) => events.map((data) => `data: ${data}\n\n`).join("");

export const chatCompletions = {
  readPrompt: ({ messages }) => messages,

  write({ id, content, calls }, stream) {
    const tool_calls = calls.map(({ id, ...call }, index) => ({
      index,
      id,
      type: "function",
      function: call,
    }));
    const message = { role: "assistant", content, ...(calls.length > 0 && { tool_calls }) };
    const finish_reason = calls.length > 0 ? "tool_calls" : "stop";
    const reply = (choice) =>
      JSON.stringify({ id, created: 0, model: "scripted", choices: [{ index: 0, ...choice }] });
    if (!stream) return reply({ message, finish_reason });
    return asEvents([reply({ delta: message }), reply({ delta: {}, finish_reason }), "[DONE]"]);
  },
};

export const responses = {
  readPrompt({ input }) {
    const messages = [];
    for (const { type, role, content, call_id: id, output } of input) {
      if (type === "function_call_output") messages.push({ role: "tool", tool_call_id: id, content: output });
      else if (type !== "function_call") messages.push({ role, content });
      else if (messages.at(-1).tool_calls) messages.at(-1).tool_calls.push({ id });
      else messages.push({ role: "assistant", tool_calls: [{ id }] });
    }
    return messages;
  },

  write({ id, content, calls }) {
    const text = {
      id,
      type: "message",
      role: "assistant",
      content: [{ type: "output_text", text: content }],
    };
    const items = calls.map(({ id: call_id, ...call }) => ({ type: "function_call", call_id, ...call }));
    const output = [...(content ? [text] : []), ...items].map((item) => ({ ...item, status: "completed" }));
    const events = [
      { type: "response.created", response: { id, output: [] } },
      { type: "response.completed", response: { id, status: "completed", output } },
    ];
    return asEvents(events.map((event) => JSON.stringify(event)));
  },
};
