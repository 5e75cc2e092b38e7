import type { Meta, StoryObj } from "@storybook/react-vite";
import { ProblemCard, ProblemProvider, type ProblemProviderProps } from "problem-ui";
import { importOf, LOCALES } from "../support/locales.js";
import { document } from "../support/problems.js";
import { PROVIDER_PROPS } from "../support/propDocs.js";
import { Simulate } from "../support/Simulate.js";
import { element, file, handlersCode, literal, showCode } from "../support/source.js";
import type { HandlerName } from "../support/useSimulation.js";

interface Args extends Omit<ProblemProviderProps, "handlers" | "messages" | "describeField"> {
  handlers: HandlerName[];
  messages?: string;
  describeField: boolean;
}

const limited = document(429, { retry_after: 90 });
const rejected = document(422, { errors: [{ pointer: "/qty", detail: "Must be at least 1." }] });

const describeQty = (pointer: string) => (pointer === "/qty" ? { label: "Days", id: "days" } : undefined);
const DESCRIBE_QTY = '(pointer) => (pointer === "/qty" ? { label: "Days", id: "days" } : undefined)';

function write({ handlers, messages, describeField, ...values }: Args): string {
  const locale = messages ? importOf(messages) : undefined;
  const code = {
    handlers: handlersCode(limited, handlers),
    messages: locale?.name,
    describeField: describeField ? DESCRIBE_QTY : undefined,
  };
  const children = [
    '<label>Days <input id="days" defaultValue={0} /></label>',
    "<ProblemCard problem={rejected} />",
    "<ProblemCard problem={limited} />",
  ];
  const problems = `const rejected = ${literal(rejected)};\nconst limited = ${literal(limited)};`;
  return file(element("ProblemProvider", { code, values, children }), locale?.statement, problems);
}

/** Shares handlers, messages and locale among the cards in its `children`. It is optional, and it can be nested. */
const meta = {
  title: "Components/ProblemProvider",
  argTypes: PROVIDER_PROPS,
  parameters: { docs: { source: showCode(write) } },
  render: ({ handlers: names, messages, describeField, ...settings }) => (
    <Simulate problem={limited} handlers={names}>
      {({ handlers, state }) => (
        <ProblemProvider
          {...settings}
          handlers={handlers}
          messages={LOCALES[messages ?? ""]}
          describeField={describeField ? describeQty : undefined}
        >
          <label>
            Days <input id="days" defaultValue={0} />
          </label>
          <ProblemCard problem={rejected} />
          <ProblemCard problem={limited} state={state} />
        </ProblemProvider>
      )}
    </Simulate>
  ),
} satisfies Meta<Args>;
export default meta;

export const Basic: StoryObj<Args> = { args: { handlers: ["retry"], describeField: true } };
