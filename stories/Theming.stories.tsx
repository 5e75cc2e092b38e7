import "@fontsource/jetbrains-mono/latin-600.css";
import "./theming/hostileHost.css";
import "./theming/themes.css";
import type { Meta, StoryObj } from "@storybook/react-vite";
import { ProblemCard } from "problem-ui";
import { toProblem } from "problem-ui/core";
import { Interactive } from "./support/Interactive.js";
import { missingAccess, partialWork } from "./support/problems.js";
import { ActionsFirst } from "./theming/ActionsFirst.js";
import { Notice } from "./theming/Notice.js";

/** From a few variables to none of the kit's styles at all. The sources are in `stories/theming`. */
const meta = {
  title: "Theming",
  component: ProblemCard,
  args: { problem: partialWork },
  render: (args) => <Interactive {...args} />,
} satisfies Meta<typeof ProblemCard>;
export default meta;

type Story = StoryObj<typeof meta>;

/** Colours, corners and size come from `--pui-*` variables, set on the card or on anything around it. */
export const CustomTheme: Story = {
  args: { className: "paper", problem: { ...partialWork, retry_after: undefined } },
};

/** Each variable points at a shadcn/ui token, so the card follows the app's theme in light and dark. */
export const Shadcn: Story = {
  args: { problem: missingAccess },
  render: (args) => (
    <div className="shadcn">
      <Interactive {...args} />
    </div>
  ),
};

/** The parts go in any order inside `ProblemRoot`, and each takes native props. */
export const Rearranged: Story = { render: ({ problem }) => <ActionsFirst problem={toProblem(problem)} /> };

/** `unstyled` leaves the look to the host's classes, and `render` swaps in the host's button. */
export const Unstyled: Story = { render: ({ problem }) => <Notice problem={toProblem(problem)} /> };

/** The page unsets every property and restyles bare elements. The card takes only its font. */
export const UnderAReset: Story = {
  render: (args) => (
    <div className="hostile-host">
      <h2>The host’s page</h2>
      <p>Its headings shout and its text is centred.</p>
      <Interactive {...args} />
    </div>
  ),
};

/** This page declares no dark scheme, so its card stays light on a device that is set to dark. */
export const LightOnlyPage: Story = { globals: { theme: "light" } };
