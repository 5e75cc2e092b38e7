import { CopilotChat, useAgent, useCopilotKit, useDefaultRenderTool } from "@copilotkit/react-core/v2";
import { AgentProblems, OtherProblems, ToolProblem } from "problem-ui/ag-ui";

export function Chat() {
  const { agent } = useAgent();
  const { copilotkit } = useCopilotKit();
  useDefaultRenderTool({
    render: ({ toolCallId, name }) => <ToolProblem toolCallId={toolCallId}>Called {name}</ToolProblem>,
  });
  return (
    <AgentProblems agent={agent} run={() => copilotkit.runAgent({ agent })}>
      <CopilotChat />
      <OtherProblems />
    </AgentProblems>
  );
}
