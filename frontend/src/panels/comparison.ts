/** Two networks' links, as pairs of genes: whichever way they point, and at whatever lag. */
import type { Network } from "../api/results";
import type { Pair } from "../network/forces";
import { ends, isDecided, placesOf, shownEdges } from "../network/graph";

export interface Foreign {
  ends: Pair;
  arrow: boolean;
}

export const pairKey = ([a, b]: Pair) => Math.min(a, b) * 2 ** 20 + Math.max(a, b);

/** Each pair once. One that is given in both directions has no arrow. */
export function byPair(links: Foreign[]) {
  const pairs = new Map<number, Foreign>();
  for (const link of links) {
    const first = pairs.get(pairKey(link.ends));
    if (!first) pairs.set(pairKey(link.ends), { ...link });
    else if (first.ends[0] !== link.ends[0]) first.arrow = false;
  }
  return pairs;
}

/** Another run's links between the genes that both analysed, as places in `own`. */
export function translated(own: Network, other: Network, threshold: number | null) {
  const byLabel = new Map(own.labels.map((label, gene) => [label, gene]));
  const places = other.genes.map(
    (id, gene) => placesOf(own).get(id) ?? byLabel.get(other.labels[gene]!),
  );
  const all = shownEdges(other, threshold);
  const links = all.flatMap((edge): Foreign[] => {
    const [from, to] = ends(other, edge).map((gene) => places[gene]);
    const absent = from === undefined || to === undefined || from === to;
    return absent ? [] : [{ ends: [from, to], arrow: isDecided(other, edge) }];
  });
  return { pairs: byPair(links), outside: all.length - links.length };
}

export function compared(network: Network, rows: number[], others: Map<number, Foreign>) {
  const own = new Set(rows.map((edge) => pairKey(ends(network, edge))));
  const onlyThere = [...others].filter(([key]) => !own.has(key)).map(([, link]) => link);
  const both = others.size - onlyThere.length;
  return { both, onlyHere: own.size - both, onlyThere };
}
