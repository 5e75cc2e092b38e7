import "@fontsource/jetbrains-mono/latin-600.css";
import "./theming/hostileHost.css";
import "./theming/notice.css";
import "./theming/paper.css";
import "./theming/shadcnTokens.css";
import type { Meta, StoryObj } from "@storybook/react-vite";
import type { ProblemRootProps } from "problem-ui";
import shadcn from "problem-ui/shadcn.css?raw";
import type { ComponentType } from "react";
import { type CardArgs, cardCode, cardStories, ownFile, renderCard } from "./support/cardStories.js";
import { missingAccess, partialWork } from "./support/problems.js";
import { Simulate } from "./support/Simulate.js";
import { ActionsFirst } from "./theming/ActionsFirst.js";
import actionsFirst from "./theming/ActionsFirst.tsx?raw";
import { Notice } from "./theming/Notice.js";
import notice from "./theming/Notice.tsx?raw";
import noticeCss from "./theming/notice.css?raw";
import paperCss from "./theming/paper.css?raw";
import { WithHelp } from "./theming/WithHelp.js";
import withHelp from "./theming/WithHelp.tsx?raw";

/** From a few variables to none of the kit's styles at all. */
const meta = {
  ...cardStories,
  title: "Theming",
  parameters: { docs: { source: cardCode() } },
  args: { ...cardStories.args, problem: partialWork },
} satisfies Meta<CardArgs>;
export default meta;

type Story = StoryObj<CardArgs>;

const asComment = (css: string): string => `// In your stylesheet:\n${css.trim().replace(/^/gm, "// ")}`;

const ownCard = (Card: ComponentType<ProblemRootProps>, code: string): Story => ({
  render: (args) => <Simulate {...args}>{(props) => <Card {...props} />}</Simulate>,
  parameters: ownFile(code, "problem", "handlers", "state"),
});

/** Colours, corners and size come from `--pui-*` variables, set on the card or on anything around it. */
export const CustomTheme: Story = {
  args: { className: "paper", problem: { ...partialWork, retry_after: undefined } },
  parameters: { docs: { source: cardCode({ above: asComment(paperCss) }) } },
};

/** `problem-ui/shadcn.css` points each variable at a shadcn/ui token, in light and dark. The host's text is 14 px. */
export const Shadcn: Story = {
  args: { problem: missingAccess },
  render: (args) => (
    <div className="shadcn">
      {/* Nested, so that it leaves the other stories alone. */}
      <style>{`.shadcn { ${shadcn} }`}</style>
      {renderCard(args)}
    </div>
  ),
  parameters: { docs: { source: cardCode({ above: 'import "problem-ui/shadcn.css";' }) } },
};

/** The parts go in any order inside `ProblemRoot`, and each takes native props. */
export const Rearranged: Story = ownCard(ActionsFirst, actionsFirst);

/** `useProblemCard` gives the card's state to a part of your own. */
export const YourOwnPart: Story = { ...ownCard(WithHelp, withHelp), args: { problem: missingAccess } };

/** `unstyled` leaves the look to the host's classes, and `render` swaps in the host's button. */
export const Unstyled: Story = ownCard(Notice, `${notice}\n${asComment(noticeCss)}`);

/** The page unsets every property and restyles bare elements. The card takes only its font and text size. */
export const UnderAReset: Story = {
  render: (args) => (
    <div className="hostile-host">
      <h2>The host’s page</h2>
      <p>Its headings shout and its text is centred.</p>
      {renderCard(args)}
    </div>
  ),
};

/** This page declares no dark scheme, so its card stays light on a device that is set to dark. */
export const LightOnlyPage: Story = { globals: { theme: "light" } };
