import { samplePixels } from "../browser/samplePixels.js";
import { startProbe } from "../browser/startProbe.js";
import { type Box, enclose } from "../geometry.js";
import { PROBE_COLOURS, type Sample } from "./judgePixels.js";
import type { Scene } from "./scene.js";
import { withCleanup } from "./withCleanup.js";

/** Takes three screenshots, one of the page as it is and two of the probe, and cuts each box out of them. */
export async function photograph({ page, outline }: Scene, boxes: Box[]): Promise<Sample[]> {
  if (boxes.length === 0) return [];
  const clip = enclose(boxes);
  // Hiding the caret, as Playwright does by default, would write to the style of every input.
  const shoot = async () => (await page.screenshot({ clip, caret: "initial" })).toString("base64");

  const screenshots = [await shoot()];
  await withCleanup(async ({ keep, defer }) => {
    const probe = keep(await outline.evaluateHandle(startProbe));
    defer(() => probe.evaluate(({ remove }) => remove()));
    for (const colours of [PROBE_COLOURS.dark, PROBE_COLOURS.light]) {
      await probe.evaluate(({ paint }, colours) => paint(colours), colours);
      screenshots.push(await shoot());
    }
  });

  const samples = await page.evaluate(samplePixels, { screenshots, clip, boxes });
  return samples.map((crops) => {
    const [real, dark, light] = crops.map((crop) => Buffer.from(crop, "base64")) as [Buffer, Buffer, Buffer];
    return { real, dark, light };
  });
}
