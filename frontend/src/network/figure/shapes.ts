/** A figure as plain shapes, in pixels from the top left corner. */
import type { Pair } from "../forces";
import { placeLabels, widthOf, type Frame } from "../labels";
import type { LegendEntry } from "../marks";
import type { Sheet } from "../NetworkCanvas";
import { bounds } from "../packing";
import type { Line, Node, Scene } from "../scene";
import { arrowSize, DASHES, LIGHT, lineLook, nodeColor, PIN_WIDTH } from "../style";

export type Shape =
  /** Two points, or three for a quadratic curve. */
  | { kind: "line"; points: Pair[]; color: string; width: number; dash: number[] }
  | { kind: "polygon"; points: Pair[]; color: string }
  | { kind: "circle"; at: Pair; radius: number; color: string; rim?: [string, number] }
  | { kind: "text"; at: Pair; text: string; color: string; bold: boolean };

export interface Group {
  name: string;
  shapes: Shape[];
  /** Left, top, width and height. */
  clip?: [number, number, number, number];
}

export interface Figure {
  width: number;
  height: number;
  groups: Group[];
}

const [PAD, ROW, TITLE] = [16, 18, 24];
const WHOLE_ZOOM = 0.9;

/** As on the screen or, with `whole`, large enough to hold every gene and every label. */
export function figureOf(sheets: Sheet[], whole: boolean): Figure {
  const top = sheets.some(({ title }) => title) ? TITLE : 0;
  const nodes = sheets.flatMap(({ drawing }) => drawing.scene.nodes);
  const groups: Group[] = [];
  let [left, bottom] = [0, 0];
  for (const { drawing, title, legend } of sheets) {
    const frame = whole && nodes.length ? frameAround(nodes) : drawing.frame;
    const pan = { x: frame.pan.x + left, y: frame.pan.y + top };
    const clip: Group["clip"] = [left, top, frame.width, frame.height];
    const labels = placeLabels(drawing.scene.nodes, frame, whole).map(({ x, y, text, bold }) =>
      written(text, [x + left, y + top], bold),
    );
    if (title) labels.push(written(title, [left + PAD, 16], true));
    const { edges, genes } = shapesOf(drawing.scene, { ...frame, pan }, clip);
    const key = legendShapes(legend, left, top + frame.height + ROW / 2, frame.width);
    groups.push(
      { name: "edges", shapes: edges, clip },
      { name: "genes", shapes: genes, clip },
      { name: "labels", shapes: labels },
      { name: "legend", shapes: key.shapes },
    );
    [left, bottom] = [left + frame.width, Math.max(bottom, key.bottom)];
  }
  return { width: Math.ceil(left), height: Math.ceil(bottom), groups };
}

function frameAround(nodes: Node[]): Frame {
  const [left, top, right, bottom] = bounds(nodes.map((node) => node.at));
  const margin = 30 + Math.max(...nodes.map((node) => widthOf(node.label, true))) / 2;
  const zoom = WHOLE_ZOOM;
  const [width, height] = [
    Math.max(360, (right - left) * zoom + 2 * margin),
    (bottom - top) * zoom + 80,
  ];
  const pan = { x: (width - (left + right) * zoom) / 2, y: (height - (top + bottom) * zoom) / 2 };
  return { zoom, pan, width, height };
}

const written = (text: string, at: Pair, bold = false): Shape => ({
  kind: "text",
  ...{ text, at, bold, color: LIGHT.ink },
});

const diamond = ([x, y]: Pair, r: number): Pair[] => [
  [x, y - r],
  [x + r, y],
  [x, y + r],
  [x - r, y],
];

export const spotsOf = (nodes: Node[], { zoom, pan }: Frame) =>
  new Map(
    nodes.map((node) => {
      const at: Pair = [node.at[0] * zoom + pan.x, node.at[1] * zoom + pan.y];
      return [node.gene, { node, at, radius: (node.size * zoom) / 2 }];
    }),
  );

function shapesOf({ nodes, lines }: Scene, frame: Frame, clip: NonNullable<Group["clip"]>) {
  const [placed, zoom] = [spotsOf(nodes, frame), frame.zoom];
  const inSight = (points: Pair[], reach: number) => {
    const [left, top, right, bottom] = bounds(points);
    const [x, y, width, height] = clip;
    return (
      right > x - reach &&
      left < x + width + reach &&
      bottom > y - reach &&
      top < y + height + reach
    );
  };
  const depth = (line: Line) => (line.faded ? -1 : line.strength);
  const edges = lines
    .toSorted((a, b) => depth(a) - depth(b))
    .flatMap((line) => {
      const [from, to] = [placed.get(line.ends[0])!, placed.get(line.ends[1])!];
      return inSight([from.at, to.at], Math.abs(line.bend)) ? lineShapes(line, from, to, zoom) : [];
    });
  const genes = [...placed.values()]
    .filter(({ at, radius }) => inSight([at], radius))
    .map(({ node, at, radius }): Shape => {
      const color = nodeColor(node, LIGHT);
      if (node.gene < 0) return { kind: "polygon", points: diamond(at, radius), color };
      const rim: [string, number] = node.pinned
        ? [LIGHT.ink, PIN_WIDTH * zoom]
        : [LIGHT.node, zoom];
      const rimmed = node.pinned || (node.fill && !node.faded);
      return { kind: "circle", at, radius, color, rim: rimmed ? rim : undefined };
    });
  return { edges, genes };
}

interface Spot {
  at: Pair;
  radius: number;
}

/** The point `forward` from `from` in the direction of `to`, and `aside` to the right of that. */
function along([x, y]: Pair, to: Pair, forward: number, aside = 0): Pair {
  const length = Math.sqrt((to[0] - x) ** 2 + (to[1] - y) ** 2) || 1;
  const [dx, dy] = [(to[0] - x) / length, (to[1] - y) / length];
  return [x + dx * forward - dy * aside, y + dy * forward + dx * aside];
}

export function lineShapes(line: Line, from: Spot, to: Spot, zoom: number, theme = LIGHT): Shape[] {
  const { color, width } = lineLook(line, theme);
  const half = Math.hypot(to.at[0] - from.at[0], to.at[1] - from.at[1]) / 2;
  const middle = along(from.at, to.at, half, line.bend * zoom);
  const head = line.arrow ? arrowSize(width) * zoom : 0;
  const back = (by: number, aside = 0) => along(to.at, middle, to.radius + by, aside);
  const points = [
    along(from.at, middle, from.radius),
    ...(line.bend ? [middle] : []),
    back(0.9 * head),
  ];
  const dash = DASHES[line.dash].map((length) => length * zoom);
  const shapes: Shape[] = [{ kind: "line", points, color, width: width * zoom, dash }];
  if (head) {
    shapes.push({
      kind: "polygon",
      points: [back(0), back(head, head / 2), back(head, -head / 2)],
      color,
    });
  }
  return shapes;
}

export const MARK = { width: 24, height: 12 };

/** A legend's mark, whose box has its top left corner at `left`, `top`. */
export function markShapes({ mark, color }: LegendEntry, left = 0, top = 0): Shape[] {
  const at = (x: number, y: number): Pair => [left + x, top + y];
  const line = (end: number, width: number, dash: number[] = []): Shape => ({
    ...{ kind: "line", color, width, dash },
    points: [at(1, 6), at(end, 6)],
  });
  const polygon = (...points: Pair[]): Shape => ({ kind: "polygon", points, color });
  const dot = (x: number, radius: number): Shape => ({
    kind: "circle",
    at: at(x, 6),
    radius,
    color,
  });
  return {
    line: [line(23, 3)],
    dashed: [line(23, 3, [6, 3])],
    dotted: [line(23, 3, [2, 3])],
    arrow: [line(16, 2), polygon(at(15, 1), at(24, 6), at(15, 11))],
    wedge: [polygon(at(1, 5.7), at(23, 3), at(23, 9), at(1, 6.3))],
    dot: [dot(17, 5.5)],
    sizes: [dot(5, 2.5), dot(17, 6)],
    diamond: [polygon(...diamond(at(17, 6), 6))],
  }[mark];
}

function legendShapes(entries: LegendEntry[], left: number, top: number, width: number) {
  const shapes: Shape[] = [];
  let x = PAD;
  for (const entry of entries) {
    const wide = MARK.width + 6 + widthOf(entry.text);
    if (x > PAD && x + wide > width - PAD) [x, top] = [PAD, top + ROW];
    shapes.push(...markShapes(entry, left + x, top));
    shapes.push(written(entry.text, [left + x + MARK.width + 6, top + 10]));
    x += wide + PAD;
  }
  return { shapes, bottom: top + ROW + 6 };
}
