import type { Box } from "../geometry.js";

interface Request {
  /** PNG files in base 64. */
  screenshots: string[];
  /** The part of the page that they show. */
  clip: Box;
  boxes: Box[];
}

/**
 * Cuts each box out of each screenshot, with the browser as PNG decoder. The RGBA bytes come back in
 * base 64, which Playwright carries far faster than arrays.
 */
export async function samplePixels({ screenshots, clip, boxes }: Request): Promise<string[][]> {
  async function decode(png: string): Promise<OffscreenCanvasRenderingContext2D> {
    const bytes = Uint8Array.from(atob(png), (character) => character.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d", {
      willReadFrequently: true,
    });
    if (!context) throw new Error("The browser gave no canvas to decode the screenshot on.");
    context.drawImage(image, 0, 0);
    return context;
  }

  function cut(image: OffscreenCanvasRenderingContext2D, { x, y, width, height }: Box): string {
    const scale = image.canvas.width / clip.width;
    // Rounded inwards, because a pixel on the edge belongs partly to something else.
    const left = Math.ceil((x - clip.x + 0.5) * scale);
    const top = Math.ceil((y - clip.y) * scale);
    const right = Math.floor((x - clip.x + width - 0.5) * scale);
    const bottom = Math.floor((y - clip.y + height) * scale);
    const { data } = image.getImageData(left, top, Math.max(1, right - left), Math.max(1, bottom - top));
    return btoa(data.reduce((text, byte) => text + String.fromCharCode(byte), ""));
  }

  const images = await Promise.all(screenshots.map(decode));
  return boxes.map((box) => images.map((image) => cut(image, box)));
}
