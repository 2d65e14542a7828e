/** From a network and the marks on it to plain nodes and lines, which screen and figures share. */
import type { Network } from "../api/results";
import type { Selection } from "../extensions";
import { DOWN, mix, NEUTRAL, UP } from "../ui/colors";
import { bend } from "./bends";
import { placeAround, type Pair, type Positions } from "./forces";
import { ends, genesOf, isDecided, lagOf, strength } from "./graph";
import type { Factor, LegendEntry, Paint } from "./marks";

/** A factor's `gene` is negative. */
export interface Node {
  gene: number;
  label: string;
  at: Pair;
  size: number;
  fill?: string;
  pinned: boolean;
  chosen: boolean;
  faded: boolean;
  /** Where labels would overlap, the higher one is written. */
  rank: number;
  /** How much its lines are in the way of a label below, above, right and left of it. */
  crowding: number[];
}

export interface Line extends Required<Paint> {
  id: string;
  edge?: number;
  ends: Pair;
  /** How far it bows to the side, to stay clear of others between the same genes. */
  bend: number;
  chosen: boolean;
  faded: boolean;
}

export interface Scene {
  nodes: Node[];
  lines: Line[];
}

export interface Subject {
  network: Network;
  positions: Positions;
  /** The rows to draw. */
  shown: number[];
  /** Genes to draw even if no line reaches them. */
  also?: number[];
  pinned?: Positions;
  selection?: Selection;
  highlight?: number[];
  paint?: (edge: number) => Paint;
  /** Lines that are no rows of the network. */
  lines?: (Paint & { ends: Pair })[];
  fills?: Map<number, string>;
  /** From 0 to 1, by gene. */
  sizes?: number[];
  factors?: Factor[];
}

export const NEAR = 1e6;
const signColor = (weight?: number) => (weight === undefined ? NEUTRAL : weight < 0 ? DOWN : UP);

export function sceneOf(subject: Subject): Scene {
  const { network, selection = {}, highlight, fills, sizes, pinned, factors = [] } = subject;
  if (!subject.positions.size && network.source.length) return { nodes: [], lines: [] };
  const lines = linesOf(subject);
  const chosen = genesOf(network, selection);
  const ranks = new Map(subject.also?.map((gene) => [gene, 0]));
  for (const gene of chosen) ranks.set(gene, NEAR);
  const lit = new Set<number>();
  for (const line of lines) {
    const near = line.ends.includes(selection.gene ?? NaN) || (highlight && !line.faded);
    for (const gene of line.ends) {
      const rank = ranks.get(gene) ?? 0;
      ranks.set(gene, rank + line.strength + (near && rank < NEAR ? NEAR : 0));
      if (!line.faded) lit.add(gene);
    }
  }
  const positions = new Map([...subject.positions, ...(pinned ?? [])]);
  if ([...ranks.keys()].some((gene) => !positions.has(gene))) {
    const alone = [...ranks.keys()].map((gene): Pair => [gene, gene]);
    placeAround([...lines.map((line) => line.ends), ...alone], positions);
  }
  const crowding = new Map([...ranks.keys()].map((gene) => [gene, [0, 0.05, 0.1, 0.15]]));
  for (const { ends, arrow } of lines) {
    const [from, to] = [positions.get(ends[0])!, positions.get(ends[1])!];
    crowd(crowding.get(ends[0])!, from, to, 1);
    crowd(crowding.get(ends[1])!, to, from, arrow ? 3 : 1);
  }
  const nodes = [...ranks].map(([gene, rank]): Node => {
    const fill = fills?.get(gene);
    return {
      gene,
      label: network.labels[gene] ?? factors[-1 - gene]!.label,
      at: positions.get(gene)!,
      size: gene < 0 ? 30 : sizes ? Math.round(11 + 29 * Math.sqrt(sizes[gene]!)) : fill ? 21 : 14,
      fill: gene < 0 ? FACTOR : fill,
      pinned: pinned?.has(gene) ?? false,
      chosen: gene === selection.gene,
      faded: highlight !== undefined && !lit.has(gene),
      crowding: crowding.get(gene)!,
      rank: rank + (gene < 0 || chosen.includes(gene) ? 2 * NEAR : 0),
    };
  });
  bend(lines, nodes);
  return { nodes, lines };
}

function crowd(sides: number[], [x, y]: Pair, to: Pair, weight: number) {
  const [right, down] = [to[0] - x, to[1] - y];
  // Labels are wide, so one above or below meets lines from a wide angle.
  if (2 * Math.abs(down) > Math.abs(right)) sides[down > 0 ? 0 : 1]! += weight;
  if (Math.abs(right) > Math.abs(down)) sides[right > 0 ? 2 : 3]! += weight;
}

const FACTOR = "#8e5bc4";
/** A factor has many lines, which must not drown the links. */
const LOADING_STRENGTH = 0.3;

function linesOf(subject: Subject): Line[] {
  const { network, shown, selection, highlight, paint, lines = [], factors = [] } = subject;
  const [required, lit] = [new Set(network.required), new Set(highlight)];
  const rows = (highlight ? [...new Set([...shown, ...highlight])] : shown).map((edge): Line => {
    const own = paint?.(edge) ?? {};
    const usualDash = required.has(edge) ? "dotted" : lagOf(network, edge) ? "dashed" : "solid";
    return {
      id: `e${edge}`,
      edge,
      ends: ends(network, edge),
      color: own.color ?? signColor(network.weight?.[edge]),
      strength: own.strength ?? strength(network, edge) * (network.relation === "order" ? 0.4 : 1),
      dash: own.dash ?? usualDash,
      arrow: own.arrow ?? isDecided(network, edge),
      bend: 0,
      chosen: edge === selection?.edge,
      faded: highlight !== undefined && !lit.has(edge),
    };
  });
  const loadings = factors.flatMap(({ loadings }, factor) =>
    loadings.map(({ gene, weight }) => ({
      ends: [-1 - factor, gene] as Pair,
      color: signColor(weight),
      strength: LOADING_STRENGTH * Math.min(1, Math.abs(weight)),
      dash: "dotted" as const,
      arrow: true,
    })),
  );
  const others = [...lines, ...loadings].map((line): Line => ({
    ...{ color: NEUTRAL, strength: 0.6, dash: "solid", arrow: false, bend: 0, chosen: false },
    id: `x${line.ends.join("_")}`,
    faded: highlight !== undefined,
    ...line,
  }));
  return [...rows, ...others];
}

/** Leaves out the categories that no drawn gene has, and writes their title before the first. */
export function geneLegend(entries: LegendEntry[], { nodes }: Scene) {
  const fills = new Set(nodes.map(({ fill }) => fill));
  const kept = entries.filter(
    ({ categoryOf, color }) => categoryOf === undefined || fills.has(color),
  );
  const first = kept.find(({ categoryOf }) => categoryOf);
  return kept.map((entry) =>
    entry === first ? { ...entry, text: `${entry.categoryOf}: ${entry.text}` } : entry,
  );
}

/** What the usual marks mean. Only those that are in the picture are listed. */
export function usualLegend(network: Network, { lines, nodes }: Scene, painted: boolean) {
  const has = (test: (line: Line, edge: number) => unknown) =>
    lines.some((line) => line.edge !== undefined && test(line, line.edge));
  const signed = (sign: string) => !painted && lines.some(({ color }) => color === sign);
  const { relation, resamples, required } = network;
  const entries: [boolean, LegendEntry["mark"], string, string][] = [
    [signed(UP), "line", UP, "Rise together"],
    [signed(DOWN), "line", DOWN, "One rises as the other falls"],
    [relation === "markov", "line", NEUTRAL, "Linked, or sharing a target"],
    [
      has(({ arrow }) => arrow),
      "arrow",
      NEUTRAL,
      relation === "order" ? "Comes before, by a directed path" : "Direction decided",
    ],
    [
      has(({ dash }, edge) => dash === "dashed" && lagOf(network, edge)),
      "dashed",
      NEUTRAL,
      "With a time lag",
    ],
    [has((_, edge) => required.includes(edge)), "dotted", NEUTRAL, "Required by you"],
    [
      (resamples > 0 || relation === "links") &&
        has(() => true) &&
        (!painted || !has((line, edge) => line.strength !== strength(network, edge))),
      "wedge",
      NEUTRAL,
      network.confidence[0] == null ? "Strength" : "Confidence",
    ],
    [nodes.some(({ gene }) => gene < 0), "diamond", FACTOR, "Hidden factor"],
    [nodes.some(({ gene }) => gene < 0), "dotted", mix("#ffffff", NEUTRAL, 0.6), "Driven by it"],
  ];
  return entries.flatMap(([applies, mark, color, text]) =>
    applies ? [{ mark, color, text }] : [],
  );
}
