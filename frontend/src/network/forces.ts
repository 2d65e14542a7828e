import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from "d3-force";

export type Positions = Map<number, [number, number]>;
export type Pair = [number, number];

interface Dot extends SimulationNodeDatum {
  gene: number;
}

const ROOM = 27;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Genes begin at `start`, or else beside a neighbour there, and stay at their `anchors`. */
export function settle(
  pairs: Pair[],
  start: Positions,
  anchors: Positions,
  ticks: number,
  /** Stretches every distance. */
  scale = 1,
): Positions {
  const neighbours = neighboursOf(pairs);
  const dots = [...neighbours].map(([gene, others]) => {
    const dot: Dot = { gene };
    const beside = others.find((other) => start.has(other));
    [dot.x, dot.y] = start.get(gene) ?? start.get(beside ?? -1) ?? [];
    [dot.fx, dot.fy] = anchors.get(gene) ?? [];
    return dot;
  });
  const links = pairs.map(([source, target]) => ({ source, target }));
  forceSimulation(dots)
    .stop()
    .alphaDecay(1 - 0.005 ** (1 / ticks))
    .force(
      "links",
      forceLink<Dot, (typeof links)[0]>(links)
        .id((dot) => dot.gene)
        .distance(50 * scale)
        .iterations(2),
    )
    .force(
      "charge",
      forceManyBody()
        .strength((dots.length < 12 ? -220 : -110) * scale ** 2)
        .theta(dots.length > 300 ? 1.6 : 1.1),
    )
    // Screens are wide, so the pull is weaker across than down.
    .force("x", forceX().strength(0.06))
    .force("y", forceY().strength(0.09))
    .tick(Math.round(0.6 * ticks))
    // Keeping genes apart is dear, and matters only once they are nearly in place.
    .force("room", forceCollide(ROOM * scale))
    .tick(Math.round(0.4 * ticks));
  return new Map(dots.map(({ gene, x = 0, y = 0 }) => [gene, [Math.round(x), Math.round(y)]]));
}

export function neighboursOf(pairs: Pair[]) {
  const neighbours = new Map<number, number[]>(pairs.flat().map((gene) => [gene, []]));
  for (const [one, other] of pairs) {
    neighbours.get(one)!.push(other);
    neighbours.get(other)!.push(one);
  }
  return neighbours;
}

/** Genes in the order of a walk through each component, the largest first. */
export function components(pairs: Pair[]) {
  const neighbours = neighboursOf(pairs);
  const found: number[][] = [];
  const seen = new Set<number>();
  for (const first of neighbours.keys()) {
    if (seen.has(first)) continue;
    const members = new Set([first]);
    for (const gene of members) neighbours.get(gene)!.forEach((other) => members.add(other));
    members.forEach((gene) => seen.add(gene));
    found.push([...members]);
  }
  return found.sort((a, b) => b.length - a.length);
}

/** Give each gene without a place the free spot nearest to its best neighbour. */
export function placeAround(pairs: Pair[], placed: Positions) {
  const size = 1.5 * ROOM;
  const cell = (x: number, y: number) => 4096 * Math.floor(x / size) + Math.floor(y / size);
  const taken = new Map<number, Pair[]>();
  const take = (spot: Pair) =>
    taken.set(cell(...spot), [...(taken.get(cell(...spot)) ?? []), spot]);
  const isFree = (x: number, y: number) =>
    [-size, 0, size].every((dx) =>
      [-size, 0, size].every((dy) =>
        (taken.get(cell(x + dx, y + dy)) ?? []).every(([a, b]) => Math.hypot(a - x, b - y) >= size),
      ),
    );
  // The spots that an earlier gene found taken still are.
  const reached = new Map<Pair, number>();
  const origin: Pair = [0, 0];
  const place = (gene: number, near: Pair) => {
    const [nearX, nearY] = near;
    for (let step = reached.get(near) ?? 0; ; step += 1 + Math.floor(step / 100)) {
      const radius = 16 * Math.sqrt(step);
      const x = Math.round(nearX + 1.3 * radius * Math.cos(step * GOLDEN_ANGLE));
      const y = Math.round(nearY + 0.8 * radius * Math.sin(step * GOLDEN_ANGLE));
      if (!isFree(x, y)) continue;
      take([x, y]);
      reached.set(near, step);
      return placed.set(gene, [x, y]);
    }
  };
  placed.forEach(take);
  for (const [one, other] of pairs) {
    if (!placed.has(one)) place(one, placed.get(other) ?? origin);
    if (!placed.has(other)) place(other, placed.get(one)!);
  }
}
