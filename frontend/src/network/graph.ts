/** Questions about a network's columns. An edge is a row number, and a gene a place in `genes`. */
import type { Network } from "../api/results";
import { count } from "../ui/format";

export const MOST_DRAWN = 3000;
export const NOUNS = { links: "link", markov: "Markov relation", order: "order relation" };

/** One gene, or the two ends of an edge. */
export type Selection = number[];

export const ends = (network: Network, edge: number): [number, number] => [
  network.source[edge]!,
  network.target[edge]!,
];

/** Each gene's place, by its identifier. */
export const placesOf = (network: Network) => new Map(network.genes.map((id, gene) => [id, gene]));

/** The edges at a threshold, best first. With none, only those that the user required. */
export function shownEdges(network: Network, threshold: number | null) {
  if (threshold === null) return network.required;
  const beyond = network.confidence.findIndex(
    (value) => value !== null && value < threshold - 1e-9,
  );
  return Array.from({ length: beyond < 0 ? network.source.length : beyond }, (_, edge) => edge);
}

const MOST_ORDER_DRAWN = 300;

/** Order relations join nearly everything, so only the best are drawn, or one gene's own. */
export function drawnEdges(network: Network, shown: number[], [gene]: Selection) {
  if (network.relation !== "order") return shown.slice(0, MOST_DRAWN);
  const focused = gene !== undefined && shown.length > MOST_ORDER_DRAWN;
  const own = focused ? shown.filter((edge) => ends(network, edge).includes(gene)) : shown;
  return own.slice(0, focused ? MOST_ORDER_DRAWN / 5 : MOST_ORDER_DRAWN);
}

/** From 0 to 1: the confidence or, for a single fit, the size of the weight. */
export const strength = (network: Network, edge: number) =>
  network.confidence[edge] ?? Math.abs(network.weight?.[edge] ?? 0.6);

export const isDecided = (network: Network, edge: number) =>
  network.direction[edge]! >= network.decided;

export function findEdge(network: Network, [one, other]: Selection) {
  const from = (source?: number, target?: number) =>
    network.source.findIndex((gene, edge) => gene === source && network.target[edge] === target);
  const forward = from(one, other);
  return forward >= 0 || network.relation === "order" ? forward : from(other, one);
}

export function countLine(network: Network, shown: number[]) {
  const cut = shown.length === network.source.length && network.total > shown.length;
  const links = `${cut ? "The best " : ""}${count(shown.length, NOUNS[network.relation])}`;
  const required = new Set(network.required);
  const learned = shown.filter((edge) => !required.has(edge));
  if (!learned.length) return links;
  const chance = network.chance[learned.at(-1)!];
  if (chance == null) return `${links}; chance was not measured`;
  const expected = Math.round(chance * learned.length);
  const number = expected ? `about ${expected.toLocaleString("en")}` : "fewer than 1";
  return `${links}; ${number} expected by chance`;
}

/** Genes whose symbol or identifier holds the text: exact matches, then beginnings, then the rest. */
export function searchGenes(network: Network, text: string, most: number) {
  const wanted = text.trim().toLowerCase();
  if (!wanted) return [];
  const rank = (name: string) => {
    const lower = name.toLowerCase();
    return lower === wanted ? 0 : lower.startsWith(wanted) ? 1 : lower.includes(wanted) ? 2 : 3;
  };
  return network.genes
    .map((id, gene) => ({ gene, rank: Math.min(rank(id), rank(network.labels[gene]!)) }))
    .filter((match) => match.rank < 3)
    .sort((a, b) => a.rank - b.rank)
    .slice(0, most)
    .map(({ gene }) => gene);
}
