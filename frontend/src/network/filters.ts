import type { Network } from "../api/results";
import { ends, isDecided, lagOf, MOST_DRAWN, placesFor, shownEdges } from "./graph";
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

const READABLE = 800;
const MOST_ORDER_DRAWN = 300;

/** How many edges to draw unless the user asks for more. A large result opens on its best. */
export function usualMost(network: Network) {
  if (network.relation === "order") return MOST_ORDER_DRAWN;
  return shownEdges(network, network.threshold).length > 1.5 * READABLE ? READABLE : MOST_DRAWN;
}
