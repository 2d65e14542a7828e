/** The colour and the size of genes, by a property that the user chose. */
import { useMemo } from "react";
import type { Schemas } from "../api/client";
import { useModules, useTable, type Network, type Source } from "../api/results";
import { useSettled } from "../panels/useSettled";
import { CATEGORIES, mix, NEUTRAL } from "../ui/colors";
import { figures } from "../ui/format";
import { degrees, placesOf } from "./graph";
import type { LegendEntry } from "./marks";
import type { View } from "./view";

const COLUMN = "column:";
const [LOW, MIDDLE, HIGH] = ["#f3e55b", "#21918c", "#46327e"];
const OTHER = "#b4bec3";

/** Cells as numbers, if they all are. An empty cell is NaN. */
export function asNumbers(cells: string[]) {
  const values = cells.map((cell) => (/^\s*(|na|nan)\s*$/i.test(cell) ? NaN : Number(cell)));
  const unread = values.some(
    (value, at) => !isFinite(value) && !/^\s*(|na|nan)\s*$/i.test(cells[at]!),
  );
  return unread || values.every(isNaN) ? undefined : values;
}

/** The titles of the properties, by their keys in a view. */
export function propertiesOf(about: Schemas["About"], numeric: boolean): Record<string, string> {
  const columns = Object.entries(about.annotation).filter(([, c]) => !numeric || asNumbers(c));
  return {
    module: numeric ? "Size of its module" : "Module",
    degree: "Number of links",
    ...(about.offers.includes("dominance") && { dominance: "Dominance" }),
    ...Object.fromEntries(columns.map(([name]) => [COLUMN + name, name])),
  };
}

export const moduleColor = (module: number) => CATEGORIES[module - 1] ?? OTHER;

interface Situation {
  source: Source;
  about: Schemas["About"];
  network: Network;
  shown: number[];
  least: number | null;
}

export function useLooks({ source, about, network, shown, least }: Situation, view: View) {
  const { colour, size } = view;
  const wants = (key: string) => key in propertiesOf(about, false) && [colour, size].includes(key);
  const modules = useModules(source, useSettled(least), wants("module")).data?.numbers;
  const dominance = useTable(source, "dominance", wants("dominance")).data;
  const counted = wants("degree") ? shown : undefined;
  return useMemo(() => {
    const numbersOf = (key = ""): number[] | undefined => {
      if (key === "degree") return counted && degrees(network, counted);
      if (key === "module" && modules) {
        const members = tally(modules);
        return modules.map((module) => (module ? members.get(module)! : 0));
      }
      if (key !== "dominance" || !dominance) return cellsOf(key) && asNumbers(cellsOf(key)!);
      const scores = network.genes.map(() => 0);
      for (const [id, score] of dominance.rows) {
        scores[placesOf(network).get(id as string)!] = score as number;
      }
      return scores;
    };
    const cellsOf = (key = "") =>
      key.startsWith(COLUMN) ? about.annotation[key.slice(COLUMN.length)] : undefined;
    const [shades, cells, sizes] = [numbersOf(colour), cellsOf(colour), numbersOf(size)];
    const title = propertiesOf(about, false)[colour ?? ""] ?? "";
    const colouring =
      colour === "module"
        ? modules && byModule(modules)
        : shades
          ? byNumber(shades, title)
          : cells && byCategory(cells, title);
    const legend = colouring?.legend ?? [];
    if (sizes) {
      const [low, high] = extent(sizes).map(figures);
      const text = `${propertiesOf(about, true)[size!]}: ${low} to ${high}`;
      legend.push({ mark: "sizes", color: NEUTRAL, text });
    }
    const shares = sizes && scaled(sizes).map((share) => share || 0);
    return { fills: colouring?.fills, sizes: shares, legend };
  }, [about, network, counted, colour, size, modules, dominance]);
}

function tally<Key>(keys: Key[]) {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

function extent(values: number[]): [number, number] {
  const known = values.filter(isFinite);
  return [Math.min(...known), Math.max(...known)];
}

function scaled(values: number[]) {
  const [low, high] = extent(values);
  return values.map((value) => (value - low) / (high - low || 1));
}

const dot = (color: string, text: string): LegendEntry => ({ mark: "dot", color, text });

const categories = (legend: LegendEntry[], categoryOf = "") =>
  legend.map((entry) => ({ ...entry, categoryOf }));

const filling = (colors: (string | undefined)[]) =>
  new Map(colors.flatMap((color, gene) => (color ? [[gene, color]] : [])));

function byModule(modules: number[]) {
  const last = Math.max(...modules);
  const legend = CATEGORIES.slice(0, last).map((color, at) => dot(color, `Module ${at + 1}`));
  if (last > CATEGORIES.length) legend.push(dot(OTHER, "Smaller modules"));
  return {
    fills: filling(modules.map((m) => (m ? moduleColor(m) : undefined))),
    legend: categories(legend),
  };
}

function byCategory(cells: string[], title: string) {
  const common = [...tally(cells.filter(Boolean))].sort((a, b) => b[1] - a[1]).map(([key]) => key);
  const named = common.slice(0, CATEGORIES.length).sort();
  const legend = named.map((cell, at) => dot(CATEGORIES[at]!, cell));
  if (common.length > named.length) legend.push(dot(OTHER, "Other"));
  const colorOf = (cell: string) => (cell ? (CATEGORIES[named.indexOf(cell)] ?? OTHER) : undefined);
  return { fills: filling(cells.map(colorOf)), legend: categories(legend, title) };
}

function byNumber(values: number[], title: string) {
  const [low, high] = extent(values);
  const colorOf = (share: number) =>
    share < 0.5 ? mix(LOW, MIDDLE, 2 * share) : mix(MIDDLE, HIGH, 2 * share - 1);
  return {
    fills: filling(scaled(values).map((share) => (isNaN(share) ? undefined : colorOf(share)))),
    legend: [
      dot(LOW, `${title}: ${figures(low)}`),
      dot(MIDDLE, figures((low + high) / 2)),
      dot(HIGH, figures(high)),
    ],
  };
}
