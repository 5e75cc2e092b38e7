/**
 * From the dark probe to the light one, a pixel that nothing hides brightens fully between the letters and
 * by half on them. So two screenshots tell both what gets through and where the letters are.
 */
export const PROBE_COLOURS = {
  dark: { paper: "#000000", ink: "#000000" },
  light: { paper: "#ffffff", ink: "#808080" },
};

/** One word's RGBA bytes: as the page shows it, and under each probe. */
export interface Sample {
  real: Uint8Array;
  dark: Uint8Array;
  light: Uint8Array;
}

/** A pixel is hidden if it brightens by less than this share of the word's brightest. */
const LEAST_LIFT = 0.35;
const MOST_HIDDEN = 0.02;
/** How closely the real pixels must follow the shapes of the letters, as a correlation. */
const LEAST_LIKENESS = 0.8;
/** Far below WCAG's 4.5. The question is whether text can be read at all, disabled labels included. */
const LEAST_CONTRAST = 2;

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** One number for each pixel: the mean of these channels, from 0 to 1. */
function levels(rgba: Uint8Array, channels = [0, 1, 2]): number[] {
  return Array.from(
    { length: rgba.length / 4 },
    (_, pixel) => mean(channels.map((channel) => rgba[pixel * 4 + channel] ?? 0)) / 255,
  );
}

function covariance(a: number[], b: number[]): number {
  return mean(a.map((value, index) => value * (b[index] ?? 0))) - mean(a) * mean(b);
}

function luminance(rgb: number[]): number {
  const [red = 0, green = 0, blue = 0] = rgb.map((level) =>
    level <= 0.04045 ? Math.max(0, level) / 12.92 : ((Math.min(1, level) + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** Thin letters never fill a pixel, so each channel is fitted to a line that runs from paper to full ink. */
function contrastOf(real: Uint8Array, inking: number[]): number {
  const lines = [0, 1, 2].map((channel) => {
    const shown = levels(real, [channel]);
    const slope = covariance(inking, shown) / covariance(inking, inking) || 0;
    const paper = mean(shown) - slope * mean(inking);
    return { paper, ink: paper + slope };
  });
  const paper = luminance(lines.map((line) => line.paper)) + 0.05;
  const ink = luminance(lines.map((line) => line.ink)) + 0.05;
  return Math.max(paper / ink, ink / paper);
}

/** Why a word cannot be read, worded to follow "is", or nothing if it can. */
export function judgePixels(
  { real, dark, light }: Sample,
  { ticked }: { ticked: boolean },
): string | undefined {
  const unlit = levels(dark);
  const lifts = levels(light).map((level, pixel) => Math.abs(level - (unlit[pixel] ?? 0)));
  const fullLift = lifts.reduce((most, lift) => Math.max(most, lift));
  const hidden = lifts.filter((lift) => lift <= fullLift * LEAST_LIFT).length / lifts.length;
  if (hidden > MOST_HIDDEN) return hidden === 1 ? "not painted" : "partly hidden";
  // Digits that changed between screenshots have no one shape. The words beside them vouch for the colour.
  if (ticked) return;

  const inking = lifts.map((lift) => 2 * (1 - lift / fullLift));
  const contrast = contrastOf(real, inking);
  if (contrast < LEAST_CONTRAST)
    return `too close in colour to its background (contrast ${contrast.toFixed(1)}:1)`;

  // Other text or a moving picture can supply contrast, but not in the shapes of these letters.
  const shown = levels(real);
  const likeness =
    covariance(inking, shown) / Math.sqrt(covariance(inking, inking) * covariance(shown, shown));
  if (!(Math.abs(likeness) >= LEAST_LIKENESS)) return "lost in what is painted behind or over it";
}
