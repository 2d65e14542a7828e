import type { Network } from "../api/results";
import { isDecided, strength } from "./graph";

export interface Path {
  genes: number[];
  edges: number[];
  /** The product of the edges' confidences. */
  score: number;
}

/** So that of two equally sure paths, the shorter comes first. */
const STEP_COST = 1e-6;
const MOST_TRIED = 20_000;

/**
 * The best paths that visit no gene twice. With `follow`, an arrow is crossed only forwards.
 * Partial paths grow best first, guided by the exact cost from each gene to the end.
 */
export function bestPaths(
  network: Network,
  edges: number[],
  [start, end]: number[],
  follow: boolean,
  most = 3,
): Path[] {
  if (start === undefined || end === undefined || start === end) return [];
  const { source, target } = network;
  const touching = network.genes.map((): number[] => []);
  for (const edge of edges) {
    touching[source[edge]!]!.push(edge);
    touching[target[edge]!]!.push(edge);
  }
  const across = (edge: number, gene: number) => source[edge]! + target[edge]! - gene;
  const leaves = (edge: number, gene: number) =>
    !follow || source[edge] === gene || !isDecided(network, edge);
  const cost = (edge: number) => STEP_COST - Math.log(strength(network, edge));

  const left = network.genes.map(() => Infinity);
  const frontier = new Heap<number>();
  frontier.push((left[end] = 0), end);
  for (let next; (next = frontier.pop());) {
    const [so, gene] = next;
    if (so > left[gene]!) continue;
    for (const edge of touching[gene]!) {
      const other = across(edge, gene);
      if (leaves(edge, other) && so + cost(edge) < left[other]!) {
        frontier.push((left[other] = so + cost(edge)), other);
      }
    }
  }

  type Step = { gene: number; so: number; edge?: number; before?: Step };
  const [found, open] = [[] as Path[], new Heap<Step>()];
  open.push(0, { gene: start, so: 0 });
  for (let next, tried = 0; found.length < most && tried < MOST_TRIED && (next = open.pop());) {
    const steps = [next[1]];
    while (steps[0]!.before) steps.unshift(steps[0]!.before);
    const [{ gene, so }, genes] = [next[1], steps.map((step) => step.gene)];
    if (gene === end) {
      const edges = steps.flatMap((step) => step.edge ?? []);
      found.push({ genes, edges, score: edges.reduce((p, e) => p * strength(network, e), 1) });
      continue;
    }
    for (const edge of touching[gene]!) {
      const other = across(edge, gene);
      if (!leaves(edge, gene) || genes.includes(other) || left[other] === Infinity) continue;
      const step = { gene: other, so: so + cost(edge), edge, before: next[1] };
      open.push(step.so + left[other]!, step);
    }
    tried++;
  }
  return found;
}

class Heap<Item> {
  private readonly items: [number, Item][] = [];

  push(key: number, item: Item) {
    const { items } = this;
    let at = items.length;
    for (; at > 0 && items[(at - 1) >> 1]![0] > key; at = (at - 1) >> 1) {
      items[at] = items[(at - 1) >> 1]!;
    }
    items[at] = [key, item];
  }

  pop() {
    const { items } = this;
    const [least, last] = [items[0], items.pop()];
    if (!last || !items.length) return least;
    let at = 0;
    for (let child = 1; child < items.length; child = 2 * at + 1) {
      if (child + 1 < items.length && items[child + 1]![0] < items[child]![0]) child++;
      if (items[child]![0] >= last[0]) break;
      items[at] = items[child]!;
      at = child;
    }
    items[at] = last;
    return least;
  }
}
