/** Where the genes go. The same request always gives the same positions. */
import { components, neighboursOf, placeAround, settle, type Pair, type Positions } from "./forces";

export interface LayoutRequest {
  kind: "force" | "layered" | "circular";
  /** The edges that shape the picture, best first, each from its source to its target. */
  main: Pair[];
  /** Edges whose genes only need a free place, with every other gene held still. */
  extra: Pair[];
  start: Positions;
  anchors: Positions;
  ticks: number;
}

const [ACROSS, DOWN] = [76, 84];

export function arrange({ kind, main, extra, start, anchors, ticks }: LayoutRequest): Positions {
  const shapes = {
    force: () => settle(main, start, anchors, ticks),
    layered: () => layered(main),
    circular: () => circular(main),
  };
  const placed = new Map([...(main.length ? shapes[kind]() : start), ...anchors]);
  placeAround(extra, placed);
  return placed;
}

/** In the order of a depth-first walk, which keeps linked genes side by side. */
function circular(pairs: Pair[]): Positions {
  const [neighbours, order] = [neighboursOf(pairs), new Set<number>()];
  const stack = components(pairs)
    .map((genes) => genes[0]!)
    .reverse();
  for (let gene; (gene = stack.pop()) !== undefined; ) {
    if (!order.has(gene)) stack.push(...neighbours.get(gene)!.toReversed());
    order.add(gene);
  }
  const radius = Math.max(110, (order.size * (order.size > 60 ? 24 : 46)) / (2 * Math.PI));
  return new Map(
    [...order].map((gene, index) => {
      const angle = (2 * Math.PI * index) / order.size;
      return [gene, [Math.round(radius * Math.sin(angle)), Math.round(-radius * Math.cos(angle))]];
    }),
  );
}

/** Sources above their targets, and the components side by side on shelves. */
function layered(pairs: Pair[]): Positions {
  const [depths, neighbours] = [depthsOf(pairs), neighboursOf(pairs)];
  const blocks = components(pairs).map((genes) => {
    const layers: number[][] = [];
    for (const gene of genes) (layers[depths.get(gene)!] ??= []).push(gene);
    return untangled(layers.filter(Boolean), neighbours);
  });
  const widthOf = (rows: number[][]) => Math.max(...rows.map((row) => row.length));
  const area = blocks.reduce((sum, rows) => sum + widthOf(rows) * rows.length, 0);
  const placed: Positions = new Map();
  let [left, top, height] = [0, 0, 0];
  for (const rows of blocks) {
    const width = widthOf(rows);
    if (left && left + width > 1.5 * Math.sqrt(area)) [left, top, height] = [0, top + height, 0];
    rows.forEach((row, y) =>
      row.forEach((gene, x) =>
        placed.set(gene, [(left + x + (width - row.length) / 2) * ACROSS, (top + y) * DOWN]),
      ),
    );
    [left, height] = [left + width, Math.max(height, rows.length)];
  }
  return placed;
}

/** Each gene's layer. An edge that would close a cycle of better edges is left to point upwards. */
function depthsOf(pairs: Pair[]) {
  const targets = new Map(pairs.flat().map((gene) => [gene, [] as number[]]));
  const depths = new Map([...targets.keys()].map((gene) => [gene, 0]));
  for (const [source, target] of pairs) {
    const below = new Set([target]);
    for (const gene of below) targets.get(gene)!.forEach((next) => below.add(next));
    if (below.has(source)) continue;
    targets.get(source)!.push(target);
    const moved = [source];
    for (const gene of moved) {
      for (const next of targets.get(gene)!) {
        if (depths.get(next)! > depths.get(gene)!) continue;
        depths.set(next, depths.get(gene)! + 1);
        moved.push(next);
      }
    }
  }
  // A gene that nothing points to stands just above its nearest target.
  const pointedTo = new Set([...targets.values()].flat());
  for (const [gene, own] of targets) {
    if (own.length && !pointedTo.has(gene)) {
      depths.set(gene, Math.min(...own.map((next) => depths.get(next)!)) - 1);
    }
  }
  return depths;
}

/** Sort each layer by where its genes' neighbours are, a few times over. */
function untangled(layers: number[][], neighbours: Map<number, number[]>) {
  const across = new Map<number, number>();
  const note = (layer: number[]) =>
    layer.forEach((gene, index) => across.set(gene, index - layer.length / 2));
  layers.forEach(note);
  for (let sweep = 0; sweep < 8; sweep++) {
    for (const layer of sweep % 2 ? layers.toReversed() : layers) {
      const mean = (genes: number[]) =>
        genes.reduce((sum, gene) => sum + across.get(gene)!, 0) / genes.length;
      const wish = new Map(layer.map((gene) => [gene, mean(neighbours.get(gene)!)]));
      note(layer.sort((a, b) => wish.get(a)! - wish.get(b)!));
    }
  }
  return layers;
}
