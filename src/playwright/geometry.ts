export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const UNIT: Box = { x: 0, y: 0, width: 1, height: 1 };

/** Carries a box into another coordinate space, given where `UNIT` lies there. */
export const project = (box: Box, unit: Box): Box => ({
  x: unit.x + box.x * unit.width,
  y: unit.y + box.y * unit.height,
  width: box.width * unit.width,
  height: box.height * unit.height,
});

export const contains = (outer: Box, inner: Box): boolean =>
  inner.x >= outer.x - 0.5 &&
  inner.y >= outer.y - 0.5 &&
  inner.x + inner.width <= outer.x + outer.width + 0.5 &&
  inner.y + inner.height <= outer.y + outer.height + 0.5;

export const samePlace = (a: Box, b: Box): boolean => contains(a, b) && contains(b, a);

/** The smallest box of whole pixels around all of these. */
export function enclose(boxes: Box[]): Box {
  const x = Math.floor(Math.max(0, Math.min(...boxes.map((box) => box.x))));
  const y = Math.floor(Math.max(0, Math.min(...boxes.map((box) => box.y))));
  const right = Math.ceil(Math.max(...boxes.map((box) => box.x + box.width)));
  const bottom = Math.ceil(Math.max(...boxes.map((box) => box.y + box.height)));
  return { x, y, width: right - x, height: bottom - y };
}
