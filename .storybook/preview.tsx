import "@fontsource-variable/inter";
import "@fontsource/jetbrains-mono/latin-400.css";
import "@fontsource/noto-sans-arabic/arabic-400.css";
import "@fontsource/noto-sans-arabic/arabic-600.css";
import "@fontsource/noto-sans-jp/japanese-400.css";
import "@fontsource/noto-sans-jp/japanese-600.css";
import "@fontsource/noto-sans-sc/chinese-simplified-400.css";
import "@fontsource/noto-sans-sc/chinese-simplified-600.css";
import "problem-ui/styles.css";
import "./stage.css";
import type { Preview } from "@storybook/react-vite";
import { ProblemProvider } from "problem-ui";
import { LOCALES } from "../stories/support/locales.js";

const toolbar = (title: string, items: string[]) => ({ toolbar: { title, items, dynamicTitle: true } });

const preview: Preview = {
  tags: ["autodocs"],
  parameters: {
    layout: "fullscreen",
    controls: { expanded: true },
    backgrounds: { disable: true },
    options: {
      storySort: {
        order: [
          "Components",
          ["ProblemCard", "ProblemView", "ProblemProvider", "ProblemRoot"],
          "States",
          "Kinds",
          "Playground",
          "Recovery",
          "assistant-ui",
        ],
      },
    },
  },
  globalTypes: {
    theme: toolbar("Theme", ["light", "dark"]),
    locale: toolbar("Locale", Object.keys(LOCALES)),
    direction: toolbar("Direction", ["auto", "ltr", "rtl"]),
    width: toolbar("Width", ["320px", "480px", "640px", "960px"]),
  },
  initialGlobals: { theme: "light", locale: "en", direction: "auto", width: "640px" },
  decorators: [
    (Story, { globals: { theme, locale, direction, width } }) => {
      const messages = LOCALES[locale];
      const dir = direction === "auto" ? (locale === "ar" ? "rtl" : "ltr") : direction;
      return (
        <div
          className="stage"
          data-theme={theme}
          lang={messages?.locale}
          dir={dir}
          style={{ maxWidth: width }}
        >
          <ProblemProvider messages={messages}>
            <Story />
          </ProblemProvider>
        </div>
      );
    },
  ],
};

export default preview;
