import { expect, test } from "vitest";
import type { Network } from "../api/results";
import { countLine, findEdge, searchGenes, shownEdges } from "./graph";

const network: Network = {
  relation: "links",
  genes: ["YPL256C", "YMR199W", "YAL040C"],
  labels: ["CLN2", "CLN1", "CLN"],
  source: [0, 1, 2],
  target: [1, 2, 0],
  confidence: [0.9, 0.57, 0.2],
  direction: [1, 0.5, 0.7],
  weight: [0.8, -0.4, 0.1],
  chance: [0.01, 0.02, 0.7],
  further: {},
  required: [],
  total: 3,
  threshold: 0.5,
  decided: 0.8,
  resamples: 100,
  verdict: "",
  histogram: { real: [], shuffled: null },
};

test("an edge exactly at the threshold is shown", () => {
  expect(shownEdges(network, 57 * 0.01)).toEqual([0, 1]);
  expect(shownEdges(network, 0)).toEqual([0, 1, 2]);
  expect(shownEdges(network, null)).toEqual([]);
});

test("the count says how many links chance would give", () => {
  expect(countLine(network, [0])).toBe("1 link; fewer than 1 expected by chance");
  expect(countLine(network, [0, 1, 2])).toBe("3 links; about 2 expected by chance");
  expect(countLine({ ...network, chance: [null] }, [0])).toBe("1 link; chance was not measured");
});

test("a link is found from either end, and an order relation only from its source", () => {
  expect(findEdge(network, [2, 1])).toBe(1);
  expect(findEdge({ ...network, relation: "order" }, [2, 1])).toBe(-1);
});

test("search takes symbols and identifiers in any case, exact matches first", () => {
  expect(searchGenes(network, "cln", 5)).toEqual([2, 0, 1]);
  expect(searchGenes(network, " ypl256c", 5)).toEqual([0]);
});
