import type { Network } from "../api/results";
import { ends, isDecided, lagOf, MOST_DRAWN, placesFor, shownEdges } from "./graph";
import type { Factor } from "./marks";
import { bestPaths, type Path } from "./paths";
import type { View } from "./view";

export type Filters = Pick<
  View,
  "sign" | "arrows" | "lags" | "genes" | "focus" | "path" | "follow"
>;

/** Of `edges`, those that pass every filter, in the same order. */
export function filtered(network: Network, edges: number[], filters: Filters) {
  const { source, target, weight } = network;
  const { sign, arrows, lags, genes, focus, path, follow = false } = filters;
  const among = (genes: Set<number>) =>
    edges.filter((edge) => genes.has(source[edge]!) && genes.has(target[edge]!));
  if (sign && weight) edges = edges.filter((edge) => weight[edge]! < 0 === (sign === "negative"));
  if (arrows) edges = edges.filter((edge) => isDecided(network, edge) === (arrows === "decided"));
  if (lags) edges = edges.filter((edge) => lags.includes(lagOf(network, edge)));
  if (genes) edges = among(new Set(placesFor(network, genes)));
  if (focus) {
    const centres = new Set(placesFor(network, focus));
    const own = edges.filter((edge) => centres.has(source[edge]!) || centres.has(target[edge]!));
    // Order relations join nearly all of a gene's neighbours to each other.
    edges =
      network.relation === "order"
        ? own
        : among(new Set(own.flatMap((edge) => ends(network, edge))));
  }
  let paths: Path[] = [];
  if (path) {
    paths = bestPaths(network, edges, placesFor(network, path), follow);
    edges = [...new Set(paths.flatMap((path) => path.edges))].sort((a, b) => a - b);
  }
  return { edges, paths };
}

/** Under a filter, factors bring no further genes into the picture, and keep to the chosen sign. */
export function filteredFactors(factors: Factor[], drawn: Set<number>, filters: Filters) {
  const { sign, arrows, lags, genes, focus, path } = filters;
  if (!(sign ?? arrows ?? lags ?? genes ?? focus ?? path)) return factors;
  return factors.map(({ label, loadings }) => ({
    label,
    loadings: loadings.filter(
      ({ gene, weight }) => drawn.has(gene) && (!sign || weight < 0 === (sign === "negative")),
    ),
  }));
}

const READABLE = 600;
const MOST_ORDER_DRAWN = 300;

/** How many edges to draw unless the user asks for more. */
export function usualMost(network: Network) {
  if (network.relation === "order") return MOST_ORDER_DRAWN;
  return shownEdges(network, network.threshold).length > 2 * READABLE ? READABLE : MOST_DRAWN;
}

/**
 * The best edges or, in the readable view of a large result, those of its largest connected groups:
 * its very best are mostly lone pairs.
 */
export function drawnOf(network: Network, edges: number[], most: number) {
  if (edges.length <= most) return edges;
  if (!prefersGroups(network, most)) return edges.slice(0, most);
  const parent = network.genes.map((_, gene) => gene);
  const root = (gene: number) => {
    while (parent[gene] !== gene) gene = parent[gene] = parent[parent[gene]!]!;
    return gene;
  };
  for (const edge of edges) parent[root(network.source[edge]!)] = root(network.target[edge]!);
  const groups = new Map<number, number[]>();
  for (const edge of edges) {
    const group = root(network.source[edge]!);
    if (!groups.get(group)?.push(edge)) groups.set(group, [edge]);
  }
  const drawn: number[] = [];
  for (const group of [...groups.values()].sort((a, b) => b.length - a.length)) {
    drawn.push(...group.slice(0, most - drawn.length));
  }
  return drawn.sort((a, b) => a - b);
}

export const prefersGroups = (network: Network, most: number) =>
  most < MOST_DRAWN && network.relation !== "order";
