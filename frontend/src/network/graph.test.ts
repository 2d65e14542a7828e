import { expect, test } from "vitest";
import type { Network } from "../api/results";
import { compared, translated } from "../panels/comparison";
import { paired } from "../panels/courses";
import { sortedBy } from "../ui/sorting";
import { arrange } from "./arrange";
import { drawnOf, filtered } from "./filters";
import type { Pair } from "./forces";
import { countLine, findEdge, matchGenes, searchGenes, shownEdges } from "./graph";
import { bestPaths } from "./paths";
import { geneLegend, sceneOf } from "./scene";
import { fromAddress, toAddress, type View } from "./view";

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
  expect(findEdge({ ...network, relation: "order" }, [2, 1])).toBeUndefined();
});

test("search takes symbols and identifiers in any case, exact matches first", () => {
  expect(searchGenes(network, "cln", 5)).toEqual([2, 0, 1]);
  expect(searchGenes(network, " ypl256c", 5)).toEqual([0]);
});

const parallel: Network = {
  ...network,
  source: [0, 0, 1],
  target: [1, 1, 0],
  direction: [1, 1, 1],
  further: { lag: [0, 1, 1] },
};

test("rows between the same genes are told apart, and drawn apart", () => {
  expect([findEdge(parallel, [0, 1], 1), findEdge(parallel, [1, 0], 1)]).toEqual([1, 2]);
  expect(findEdge(parallel, [0, 1])).toBe(0);
  const positions = new Map<number, Pair>([0, 1].map((gene) => [gene, [100 * gene, 0]]));
  const { lines } = sceneOf({ network: parallel, positions, shown: [0, 1, 2] });
  expect(new Set(lines.map(({ bend, ends }) => (ends[0] ? -bend : bend))).size).toBe(3);
  expect(lines.map(({ dash }) => dash)).toEqual(["solid", "dashed", "dashed"]);
});

test("filters combine", () => {
  const passing = (view: View, of = network) => filtered(of, [0, 1, 2], view).edges;
  expect(passing({ sign: "negative" })).toEqual([1]);
  expect(passing({ sign: "positive", arrows: "undecided" })).toEqual([2]);
  expect(passing({ genes: ["YPL256C", "YAL040C"] })).toEqual([2]);
  expect(passing({ sign: "positive", focus: ["YMR199W"] })).toEqual([0]);
  expect(passing({ lags: [1] }, parallel)).toEqual([1, 2]);
});

test("a picture with room for few edges holds the largest groups", () => {
  const groups = { ...network, genes: [..."abcde"], source: [0, 2, 3], target: [1, 3, 4] };
  expect(drawnOf(groups, [0, 1, 2], 2)).toEqual([1, 2]);
});

test("a pasted list matches names of any case, and keeps those with spaces whole", () => {
  const spaced = { ...network, labels: ["CLN2", "my gene", "CLN"] };
  expect(matchGenes(spaced, "cln2, yal040c x\r\nMy gene\n")).toEqual({
    genes: [0, 2, 1],
    unmatched: ["x"],
  });
});

test("the best paths are those of an exhaustive search", () => {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  for (let round = 0; round < 40; round++) {
    const source = Array.from({ length: 14 }, () => Math.floor(7 * random()));
    const graph: Network = {
      ...network,
      genes: [..."abcdefg"],
      source,
      target: source.map((gene) => (gene + 1 + Math.floor(6 * random())) % 7),
      confidence: source.map(random),
      direction: source.map(() => 0.5 + random() / 2),
    };
    const follow = round % 2 === 0;
    const scores = (gene: number, seen: number[]): number[] =>
      gene === 6
        ? [1]
        : source.flatMap((from, edge) => {
            const back = graph.target[edge] === gene && !(follow && graph.direction[edge]! >= 0.8);
            const next = from === gene ? graph.target[edge]! : back ? from : gene;
            if (seen.includes(next)) return [];
            return scores(next, [...seen, next]).map((score) => score * graph.confidence[edge]!);
          });
    const best = scores(0, [0]).sort((a, b) => b - a);
    const found = bestPaths(graph, [...source.keys()], [0, 6], follow);
    expect(found.map(({ score }) => score.toFixed(9))).toEqual(
      best.slice(0, 3).map((score) => score.toFixed(9)),
    );
  }
});

test("layouts repeat, keep pinned genes, and put sources above their targets", () => {
  // prettier-ignore
  const main: Pair[] = [[0, 1], [1, 2], [0, 2], [2, 0], [3, 2], [4, 5]];
  const anchors = new Map<number, Pair>([[5, [900, 900]]]);
  const placed = (kind: "force" | "layered" | "circular") =>
    arrange({ kind, main, extra: [[6, 0]], start: new Map(), anchors, ticks: 50 });
  for (const kind of ["force", "layered", "circular"] as const) {
    expect(placed(kind)).toEqual(placed(kind));
    expect(placed(kind).get(5)).toEqual([900, 900]);
    expect(new Set([...placed(kind).values()].map(String)).size).toBe(7);
  }
  const [top, middle, bottom, side] = [0, 1, 2, 3].map((gene) => placed("layered").get(gene)![1]);
  expect([top! < middle!, middle! < bottom!, side === middle]).toEqual([true, true, true]);
});

test("an address holds any names, and what is garbled in one is dropped", () => {
  const view: View = { threshold: 0, selection: ["a&b=#", "007"], pinned: { "<b>": [1, -2] } };
  expect(fromAddress(`#${toAddress(view)}`)).toEqual(view);
  expect(fromAddress('#threshold=7&focus=["a&layout=circular&center=[1]')).toEqual({
    layout: "circular",
  });
});

test("two runs are compared by gene, whatever the order of their genes", () => {
  const other = {
    ...network,
    genes: ["YAL040C", "YMR199W", "new"],
    labels: ["CLN", "CLN1", "new"],
  };
  const { pairs, outside } = translated(network, other, 0.5);
  expect(outside).toBe(1);
  expect(compared(network, [0, 1], pairs)).toEqual({ both: 1, onlyHere: 1, onlyThere: [] });
});

test("a lagged scatter plot averages replicates and never crosses series", () => {
  const samples = { columns: {}, unit: "", point: [1, 0, 0, 2, 3, -1] };
  const timeline = { ...samples, series: [..."xxyy"], times: [0, 5, 0, 5] };
  expect(paired(timeline, [9, 1, 3, 4, 9, 9], [10, 0, 0, 0, 20, 0], 1)).toEqual([
    { x: 2, y: 10, sample: 0 },
    { x: 4, y: 20, sample: 4 },
  ]);
});

test("sorting is stable, reads numbers in names, and puts empty cells last", () => {
  expect(sortedBy(["g10", "G2", "a"], (name) => name, 1)).toEqual(["a", "G2", "g10"]);
  const values = [1, NaN, -3, 1, 20];
  expect(sortedBy([0, 1, 2, 3, 4], (row) => values[row]!, -1)).toEqual([4, 0, 3, 2, 1]);
});

test("the legend lists only the categories of drawn genes", () => {
  const phases = { G1: "#111111", S: "#222222", M: "#333333" };
  const entries = Object.entries(phases).map(
    ([text, color]) => ({ mark: "dot", color, text, categoryOf: "phase" }) as const,
  );
  const fills = new Map(Object.values(phases).entries());
  const positions = new Map([0, 1, 2].map((gene): [number, Pair] => [gene, [90 * gene, 0]]));
  const scene = sceneOf({ network, positions, shown: [1], fills });
  expect(geneLegend(entries, scene).map(({ text }) => text)).toEqual(["phase: S", "M"]);
});
