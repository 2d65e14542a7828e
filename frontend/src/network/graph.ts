/** Questions about a network's columns. An edge is a row number, and a gene a place in `genes`. */
import type { Network } from "../api/results";
import type { Selection } from "../extensions";
import { count } from "../ui/format";
import type { View } from "./view";

export const MOST_DRAWN = 3000;
export const NOUNS = { links: "link", markov: "Markov relation", order: "order relation" };

export const ends = (network: Network, edge: number): [number, number] => [
  network.source[edge]!,
  network.target[edge]!,
];

export const edgesOf = ({ source, target }: Network, gene: number, among = [...source.keys()]) =>
  among.filter((edge) => source[edge] === gene || target[edge] === gene);

const knownPlaces = new WeakMap<Network, Map<string, number>>();

/** Each gene's place, by its identifier. */
export function placesOf(network: Network) {
  if (!knownPlaces.has(network)) {
    knownPlaces.set(network, new Map(network.genes.map((id, gene) => [id, gene])));
  }
  return knownPlaces.get(network)!;
}

export const placesFor = (network: Network, ids: string[] = []) =>
  ids.flatMap((id) => placesOf(network).get(id) ?? []);

/** The edges at a threshold, best first, and those that the user required. */
export function shownEdges(network: Network, threshold: number | null) {
  if (threshold === null) return network.required;
  const [required, edges] = [new Set(network.required), [] as number[]];
  network.confidence.forEach((value, edge) => {
    if (value === null || value >= threshold - 1e-9 || required.has(edge)) edges.push(edge);
  });
  return edges;
}

/** From 0 to 1: the confidence or, for a single fit, the size of the weight. */
export const strength = (network: Network, edge: number) =>
  network.confidence[edge] ?? Math.min(1, Math.abs(network.weight?.[edge] ?? 0.6));

export const isDecided = (network: Network, edge: number) =>
  network.direction[edge]! >= network.decided;

export const lagOf = (network: Network, edge: number) => network.further.lag?.[edge] ?? 0;

export const lagsOf = (network: Network) =>
  [...new Set(network.further.lag ?? [])].map((lag) => lag ?? 0).sort((a, b) => a - b);

export function edgeName(network: Network, edge: number) {
  const [from, to] = ends(network, edge).map((gene) => network.labels[gene]);
  const lag = lagOf(network, edge);
  return `${from} ${isDecided(network, edge) ? "→" : "–"} ${to}${lag ? ` (lag ${lag})` : ""}`;
}

export function degrees(network: Network, edges: number[]) {
  const degree = new Array<number>(network.genes.length).fill(0);
  for (const edge of edges) {
    degree[network.source[edge]!]!++;
    degree[network.target[edge]!]!++;
  }
  return degree;
}

/** The row with that lag, or else the best that joins the two genes. */
export function findEdge(network: Network, [one, other]: number[], lag?: number) {
  const from = (source?: number, target?: number, lag?: number) =>
    network.source.findIndex(
      (gene, edge) =>
        gene === source &&
        network.target[edge] === target &&
        (lag === undefined || lagOf(network, edge) === lag),
    );
  let edge = from(one, other, lag);
  if (edge < 0) edge = from(one, other);
  if (edge < 0 && network.relation !== "order") edge = from(other, one);
  return edge < 0 ? undefined : edge;
}

export function selectionOf(network: Network, ids?: string[], lag?: number): Selection {
  const genes = placesFor(network, ids);
  return genes.length === 2 ? { edge: findEdge(network, genes, lag) } : { gene: genes[0] };
}

export const genesOf = (network: Network, { gene, edge }: Selection): number[] =>
  edge !== undefined ? ends(network, edge) : gene !== undefined ? [gene] : [];

export function selecting(network: Network, selection: Selection): View {
  const ids = genesOf(network, selection).map((gene) => network.genes[gene]!);
  const lag = network.further.lag?.[selection.edge ?? -1] ?? undefined;
  return { selection: ids.length ? ids : undefined, lag };
}

export function countLine(network: Network, shown: number[]) {
  const cut = shown.length === network.source.length && network.total > shown.length;
  const links = `${cut ? "The best " : ""}${count(shown.length, NOUNS[network.relation])}`;
  const required = new Set(network.required);
  const weakest = shown.findLast((edge) => !required.has(edge));
  if (weakest === undefined) return links;
  const chance = network.chance[weakest];
  if (chance == null) return `${links}; chance was not measured`;
  const expected = Math.round(chance * (shown.length - required.size));
  const number = expected ? `about ${expected.toLocaleString("en")}` : "fewer than 1";
  return `${links}; ${number} expected by chance`;
}

/** Pasted names, as identifiers or symbols in any case. A name may hold spaces or commas. */
export function matchGenes(network: Network, text: string) {
  const index = new Map<string, number[]>();
  network.genes.forEach((id, gene) => {
    for (const name of new Set([id, network.labels[gene]!].map((name) => name.toLowerCase()))) {
      index.set(name, [...(index.get(name) ?? []), gene]);
    }
  });
  const find = (name: string) => index.get(name.toLowerCase());
  const names = [/[\r\n\t]+/, /[,;]+/, /\s+/]
    .reduce(
      (parts, separator) =>
        parts.flatMap((part) => (find(part) ? [part] : part.split(separator).map((p) => p.trim()))),
      [text.trim()],
    )
    .filter(Boolean);
  return {
    genes: [...new Set(names.flatMap((name) => find(name) ?? []))],
    unmatched: [...new Set(names.filter((name) => !find(name)))],
  };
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
