/** Where the genes go. The same request always gives the same positions. */
import { components, neighboursOf, placeAround, settle, type Pair, type Positions } from "./forces";
import { packed } from "./packing";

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
    force: () => {
      // A small network has room to spare.
      const scale = main.length < 40 ? 1.6 : main.length < 120 ? 1.25 : 1;
      const first = start.size ? start : apart(main, ticks, scale);
      return start.size || anchors.size ? settle(main, first, anchors, ticks, scale) : first;
    },
    layered: () => layered(main),
    circular: () => circular(main),
  };
  const placed = new Map([...(main.length ? shapes[kind]() : start), ...anchors]);
  placeAround(extra, placed);
  return placed;
}

/** Each component settles by itself, so that none lies across another. */
function apart(pairs: Pair[], ticks: number, scale: number) {
  const groups = components(pairs);
  const groupOf = new Map(groups.flatMap((genes, group) => genes.map((gene) => [gene, group])));
  const own = groups.map((): Pair[] => []);
  for (const pair of pairs) own[groupOf.get(pair[0])!]!.push(pair);
  return packed(
    own.map((pairs) =>
      settle(pairs, radial(pairs), new Map(), Math.min(ticks, 20 * pairs.length), scale),
    ),
  );
}

/** A component as a tree around its best connected gene: a start with few crossings. */
function radial(pairs: Pair[]): Positions {
  const neighbours = neighboursOf(pairs);
  const [root] = [...neighbours].reduce((a, b) => (b[1].length > a[1].length ? b : a));
  const children = new Map([[root, [] as number[]]]);
  for (const [gene, own] of children) {
    for (const next of neighbours.get(gene)!) {
      if (children.has(next)) continue;
      own.push(next);
      children.set(next, []);
    }
  }
  const leaves = new Map<number, number>();
  for (const [gene, own] of [...children].reverse()) {
    leaves.set(gene, own.reduce((sum, next) => sum + leaves.get(next)!, 0) || 1);
  }
  const step = (2 * Math.PI) / leaves.get(root)!;
  const wedges = new Map<number, Pair>([[root, [0, 0]]]);
  const placed: Positions = new Map();
  for (const [gene, own] of children) {
    const [from, radius] = wedges.get(gene)!;
    const angle = from + (step * leaves.get(gene)!) / 2;
    placed.set(gene, [radius * Math.cos(angle), radius * Math.sin(angle)]);
    own.reduce((at, next) => {
      wedges.set(next, [at, radius + 60]);
      return at + step * leaves.get(next)!;
    }, from);
  }
  return placed;
}

/** In the order of a depth-first walk, which keeps linked genes side by side. */
function circular(pairs: Pair[]): Positions {
  const [neighbours, order] = [neighboursOf(pairs), new Set<number>()];
  const stack = components(pairs)
    .map((genes) => genes[0]!)
    .reverse();
  for (let gene; (gene = stack.pop()) !== undefined;) {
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

/** Sources above their targets. */
function layered(pairs: Pair[]): Positions {
  const [depths, neighbours] = [depthsOf(pairs), neighboursOf(pairs)];
  return packed(
    components(pairs).map((genes) => {
      const layers: number[][] = [];
      for (const gene of genes) (layers[depths.get(gene)!] ??= []).push(gene);
      return new Map(
        untangled(layers.filter(Boolean), neighbours).flatMap((row, y) =>
          row.map((gene, x) => [gene, [(x - row.length / 2) * ACROSS, y * DOWN]]),
        ),
      );
    }),
  );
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
