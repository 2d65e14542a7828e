/** How an edge differs between two conditions. */
import type { Schemas } from "../api/client";
import type { Network } from "../api/results";

export type Kind = "gained" | "lost" | "changed" | "same";
type Columns = Pick<Network, "further">;

/** Beside a weight this many times as large, the other counts as absent. */
const DWARFING = 4;
const LEAST_CHANGE = 0.5;
const MOST_CHANCE = 0.05;

/** The two conditions, in the order of the weights, if the result compares any. */
export function conditionsOf({ options: { compare } }: Schemas["About"]) {
  return Array.isArray(compare) && compare.length === 2 ? (compare as [string, string]) : undefined;
}

export const weightsOf = ({ further }: Columns, edge: number): [number, number] => [
  further.weight_1?.[edge] ?? 0,
  further.weight_2?.[edge] ?? 0,
];

export const changeOf = ({ further }: Columns, edge: number) => further.change?.[edge] ?? 0;

export function kindOf(network: Columns, edge: number, least: number | null): Kind {
  const change = changeOf(network, edge);
  if (least === null || !change || change < least - 1e-9) return "same";
  const [first, second] = weightsOf(network, edge).map(Math.abs) as [number, number];
  return second > DWARFING * first ? "gained" : first > DWARFING * second ? "lost" : "changed";
}

/** 0.5, or higher if chance demands it. Null if no difference stands out. */
export function usualLeast({ further: { change = [], change_chance = [] } }: Columns) {
  const sure = [...change.keys()].filter((edge) => change[edge]! >= LEAST_CHANGE);
  const clear = sure.filter((edge) => (change_chance[edge] ?? 0) <= MOST_CHANCE);
  if (!clear.length) return null;
  if (clear.length === sure.length) return LEAST_CHANGE;
  return clear.reduce((least, edge) => Math.min(least, change[edge]!), 1);
}
