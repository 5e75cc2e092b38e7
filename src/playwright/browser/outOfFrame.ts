import type { Box } from "../geometry.js";

/** Where a box in a frame's viewport lies in the viewport of the frame's parent. */
export function outOfFrame(frame: HTMLElement, box: Box): Box {
  const { x, y, width } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const scale = width / frame.offsetWidth || 1;
  return {
    x: x + (frame.clientLeft + Number.parseFloat(paddingLeft) + box.x) * scale,
    y: y + (frame.clientTop + Number.parseFloat(paddingTop) + box.y) * scale,
    width: box.width * scale,
    height: box.height * scale,
  };
}
