/** Labels keep their size at every zoom. As many are written as fit without overlapping. */
import { NEAR, type Node } from "./scene";

export interface Label {
  gene: number;
  text: string;
  /** The left end of the baseline. */
  x: number;
  y: number;
  width: number;
  bold: boolean;
}

export interface Frame {
  zoom: number;
  pan: { x: number; y: number };
  width: number;
  height: number;
}

/** A PDF needs no font file for Helvetica, and Arial has the same widths. */
export const FONT = 'Arial, Helvetica, "Liberation Sans", sans-serif';
export const FONT_SIZE = 11;
export const fontOf = (bold: boolean) => `${bold ? "bold " : ""}${FONT_SIZE}px ${FONT}`;
const LONGEST = 28;
const CELL = 3;
const AREA_PER_LABEL = 5500;

const widths = new Map<string, number>();
let ruler: CanvasRenderingContext2D | undefined;

export function widthOf(text: string, bold = false) {
  const key = `${+bold}${text}`;
  if (!widths.has(key)) {
    ruler ??= document.createElement("canvas").getContext("2d")!;
    ruler.font = fontOf(bold);
    widths.set(key, ruler.measureText(text).width);
  }
  return widths.get(key)!;
}

/** With `every`, a label that finds no free place is written below its gene all the same. */
export function placeLabels(nodes: Node[], { zoom, pan, width, height }: Frame, every = false) {
  const columns = Math.ceil(width / CELL) + 1;
  const taken = new Uint8Array(columns * (Math.ceil(height / CELL) + 1));
  const rows = (left: number, top: number, right: number, bottom: number) => {
    const [from, to] = [
      Math.round(Math.max(left, 0) / CELL),
      Math.round(Math.min(right, width) / CELL),
    ];
    const spans: [number, number][] = [];
    for (let row = Math.round(Math.max(top, 0) / CELL); row < Math.round(bottom / CELL); row++) {
      spans.push([row * columns + from, row * columns + to]);
    }
    return spans;
  };
  const take = (spans: [number, number][]) => spans.forEach((span) => taken.fill(1, ...span));
  const isFree = ([from, to]: [number, number]) => {
    while (from < to && !taken[from]) from++;
    return from >= to;
  };
  const inSight = nodes
    .map((node) => ({
      node,
      x: node.at[0] * zoom + pan.x,
      y: node.at[1] * zoom + pan.y,
      r: (node.size * zoom) / 2,
    }))
    .filter(({ node, x, y }) => !node.faded && x > 0 && y > 0 && x < width && y < height)
    .sort((a, b) => b.node.rank - a.node.rank);
  for (const { x, y, r } of inSight) take(rows(x - r, y - r, x + r, y + r));

  const labels: Label[] = [];
  // From afar, a label for every gene would hide the links; the best connected genes get one.
  const most = every || zoom > 0.55 ? Infinity : (width * height) / AREA_PER_LABEL;
  for (const { node, x, y, r } of inSight) {
    if (labels.length >= most) break;
    const cut = !every && node.label.length > LONGEST;
    const text = cut ? `${node.label.slice(0, LONGEST - 1)}…` : node.label;
    const bold = node.rank >= NEAR;
    const wide = widthOf(text, bold);
    const box = ([left, base]: number[]) =>
      rows(left! - 2, base! - 10, left! + wide + 2, base! + 2);
    const spots = [
      [x - wide / 2, y + r + 11],
      [x - wide / 2, y - r - 3],
      [x + r + 3, y + 4],
      [x - r - 3 - wide, y + 4],
    ]
      .map((spot, side) => [...spot, node.crowding[side]!])
      .sort((a, b) => a[2]! - b[2]!)
      .filter(([left, base]) => left! >= 0 && left! + wide <= width && base! > 9 && base! < height);
    const free = spots.find((spot) => box(spot).every(isFree));
    const spot = free ?? (every || node.rank >= 2 * NEAR ? spots[0] : undefined);
    if (!spot) continue;
    take(box(spot));
    labels.push({ gene: node.gene, text, x: spot[0]!, y: spot[1]!, width: wide, bold });
  }
  return labels;
}
