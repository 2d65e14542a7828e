import type { Pair, Positions } from "./forces";

const COLUMN = 12;
const GAP: Pair = [66, 46];
/** Screens are wide. */
const ASPECT = 1.6;

export function bounds(points: Pair[]) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)] as const;
}

/** Parts side by side around the origin, each as high up as it fits, in their order. */
export function packed(parts: Positions[]): Positions {
  const boxes = parts.map((part) => {
    const [left, top, right, bottom] = bounds([...part.values()]);
    const columns = Math.ceil((right - left + GAP[0]) / COLUMN);
    return { part, left, top, columns, height: bottom - top + GAP[1] };
  });
  const area = boxes.reduce((sum, box) => sum + box.columns * COLUMN * box.height, 0);
  const even = Math.ceil(Math.sqrt(ASPECT * area) / COLUMN);
  const skyline = new Array<number>(Math.max(even, ...boxes.map((box) => box.columns))).fill(0);
  const placed: Positions = new Map();
  for (const { part, left, top, columns, height } of boxes) {
    let [column, level] = [0, Infinity];
    for (let at = 0; at + columns <= skyline.length; at++) {
      const here = Math.max(...skyline.slice(at, at + columns));
      if (here < level) [column, level] = [at, here];
    }
    skyline.fill(level + height, column, column + columns);
    for (const [gene, [x, y]] of part)
      placed.set(gene, [x - left + column * COLUMN, y - top + level]);
  }
  const [left, top, right, bottom] = bounds([...placed.values()]);
  return new Map(
    [...placed].map(([gene, [x, y]]) => [
      gene,
      [Math.round(x - (left + right) / 2), Math.round(y - (top + bottom) / 2)],
    ]),
  );
}
