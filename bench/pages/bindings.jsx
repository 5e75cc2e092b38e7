import { QueryClient, QueryClientProvider, useMutation, useQuery } from "@tanstack/react-query";
import { useChatProblems } from "problem-ui/ai-sdk";
import { useProblemMutation, useProblemQuery } from "problem-ui/query";
import { conversation } from "../conversation.js";
import { measure, newRoot, show } from "./harness.jsx";

function Chat({ messages }) {
  const problems = useChatProblems({ messages, status: "streaming" });
  return messages.reduce((count, { parts }) => count + parts.filter(problems.of).length, 0);
}

/** Each token replaces the last message with a shallow copy, as `useChat` does. */
function withNextToken(messages) {
  const last = messages.at(-1);
  return messages.with(-1, { ...last, parts: last.parts.map((part) => ({ ...part })) });
}

const chatTasks = (length) => ({
  async [`open ${length}`]() {
    const { messages } = await conversation(length);
    measure(() => show(newRoot(), <Chat messages={messages} />));
  },
  async [`tokens ${length}`]() {
    const { messages } = await conversation(length);
    const root = newRoot();
    show(root, <Chat messages={messages} />);
    measure(() => {
      for (let token = 0; token < 500; token++) show(root, <Chat messages={withNextToken(messages)} />);
    });
  },
});

function Row({ use, id }) {
  return use(id).status;
}

/** Mounts 200 components that use the hook, and renders them 20 more times. */
const hookTask = (use) => () => {
  const [root, client] = [newRoot(), new QueryClient()];
  const ids = Array.from({ length: 200 }, (_, id) => id);
  measure(() => {
    for (let render = 0; render <= 20; render++) {
      const rows = ids.map((id) => <Row key={id} use={use} id={id} />);
      show(root, <QueryClientProvider client={client}>{rows}</QueryClientProvider>);
    }
  });
};

const query = (useHook) => hookTask((id) => useHook({ queryKey: ["row", id], queryFn: async () => id }));
const mutation = (useHook) => hookTask((id) => useHook({ effect: "write", mutationFn: async () => id }));

window.tasks = {
  ...chatTasks(20),
  ...chatTasks(2000),
  useQuery: query(useQuery),
  useProblemQuery: query(useProblemQuery),
  useMutation: mutation(useMutation),
  useProblemMutation: mutation(useProblemMutation),
};
