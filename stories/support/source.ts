import { nextActions, settle, toProblem } from "problem-ui/core";
import { type HandlerName, settlementOf } from "./useSimulation.js";

// "Show code" would give a story's own helpers. These write what a user would, from the story's current controls.

const LINE_WIDTH = 90;

export const indent = (code: string): string => code.replace(/^(?=.)/gm, "  ");

/** Plain data as a person would type it. */
export function literal(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const items = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(
      ([name, member]) => (isList ? "" : `${/^\w+$/.test(name) ? name : literal(name)}: `) + literal(member),
    );
  const oneLine = isList ? `[${items.join(", ")}]` : `{ ${items.join(", ")} }`;
  if (oneLine.length < LINE_WIDTH && !oneLine.includes("\n")) return oneLine;
  const lines = indent(items.map((item) => `${item},`).join("\n"));
  return isList ? `[\n${lines}\n]` : `{\n${lines}\n}`;
}

/** A handler for each action that this failure can come to offer. `written` replaces the stand-ins. */
export function handlersCode(
  failure: unknown,
  names: HandlerName[],
  written: Record<string, string> = {},
): string | undefined {
  const problem = toProblem(failure);
  const cleared = settle(settle(problem, { status: "not_started" }), { status: "fixed" });
  const offered = new Set([problem, cleared].flatMap(nextActions).map(({ kind }) => kind));
  const lines = [...offered]
    .filter((name) => names.includes(name))
    .map((name) => {
      const settlement = settlementOf(name);
      const result = settlement ? `(${literal(settlement)})` : `console.log("${name}")`;
      return `${name}: ${written[name] ?? `async () => ${result}`},`;
    });
  return lines.length > 0 ? `{\n${indent(lines.join("\n"))}\n}` : undefined;
}

function attribute(name: string, value: unknown): string {
  if (value === true) return name;
  return typeof value === "string" && !value.includes('"')
    ? `${name}="${value}"`
    : `${name}={${literal(value)}}`;
}

interface Element {
  /** Props whose values are already code. */
  code?: Record<string, string | undefined>;
  values?: object;
  children?: string[];
}

export function element(name: string, { code = {}, values = {}, children = [] }: Element = {}): string {
  const props = [
    ...Object.entries(code).flatMap(([prop, value]) => (value ? `${prop}={${value}}` : [])),
    ...Object.entries(values).flatMap(([prop, value]) => (value === undefined ? [] : attribute(prop, value))),
  ];
  const oneLine = [name, ...props].join(" ");
  const fits = oneLine.length < LINE_WIDTH && !oneLine.includes("\n");
  const opening = fits ? `<${oneLine}` : `<${name}\n${indent(props.join("\n"))}\n`;
  if (children.length === 0) return `${opening}${fits ? " " : ""}/>`;
  return `${opening}>\n${indent(children.join("\n"))}\n</${name}>`;
}

/** A whole file, which imports each component that `jsx` uses. `above` goes between those imports and it. */
export function file(jsx: string, ...above: (string | undefined)[]): string {
  const components = [...new Set(jsx.match(/(?<=<)Problem\w+/g))].sort();
  return [
    'import "problem-ui/styles.css";',
    `import { ${components.join(", ")} } from "problem-ui";`,
    ...above.flatMap((code) => (code ? `${code.startsWith("import") ? "" : "\n"}${code}` : [])),
    `\nexport function Example() {\n  return (\n${indent(indent(jsx))}\n  );\n}`,
  ].join("\n");
}

/** The lines that make a ready Problem, for the components that bundle no readers. */
export const readyProblem = (failure: unknown): string =>
  `import { toProblem } from "problem-ui/core";\n\nconst problem = toProblem(${literal(failure)});`;

/**
 * The `docs.source` of a story whose code follows its controls. Write `parameters` and `docs` out in the meta itself:
 * Storybook adds the description there, and drops whatever was spread in.
 */
export function showCode<Args>(write: (args: Args) => string): object {
  const transform = (_: string, { args }: { args: Args }) => write(args);
  return { type: "dynamic", language: "tsx", transform };
}
