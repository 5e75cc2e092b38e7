import { resolve } from "node:path";
import { chromium } from "@playwright/test";
import { build } from "vite";
import { CHROMIUM_FLAGS, findChromium } from "../e2e/support/findBrowser.js";
import { kitAlias } from "./bundle.js";

const ROUNDS = Number(process.env.ROUNDS ?? 9);

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function buildPage(name) {
  const { output } = await build({
    configFile: false,
    logLevel: "error",
    resolve: { alias: kitAlias },
    build: {
      write: false,
      cssCodeSplit: false,
      rolldownOptions: {
        input: resolve(import.meta.dirname, "pages", `${name}.jsx`),
        output: { format: "iife" },
      },
    },
  });
  return { script: output[0].code, style: output.find(({ source }) => source)?.source ?? "" };
}

/** Main-thread CPU milliseconds between the task's two marks, in a fresh page. */
async function cpuTime(browser, { script, style }, { task, css = "" }) {
  const page = await browser.newPage({ viewport: { width: 800, height: 900 } });
  await page.setContent(`<!doctype html><style>${style}${css}</style><body></body>`);
  await page.addScriptTag({ content: script });
  await browser.startTracing(page, { categories: ["blink.user_timing"] });
  await page.evaluate((name) => window.tasks[name](), task);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  await page.close();
  const threadTime = (mark) => traceEvents.find(({ name }) => name === mark).tts;
  return (threadTime("end") - threadTime("start")) / 1000;
}

/** The median of interleaved rounds for each `{ page, task, css }`, under the same keys. */
export async function timeInBrowser(cases) {
  const pages = {};
  for (const { page } of Object.values(cases)) pages[page] ??= await buildPage(page);
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  const times = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, item] of Object.entries(cases)) {
      times[name] = [...(times[name] ?? []), await cpuTime(browser, pages[item.page], item)];
    }
  }
  console.log(`Chromium ${browser.version()}, median of ${ROUNDS} rounds`);
  await browser.close();
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}
