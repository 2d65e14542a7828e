import { useEffect } from "react";
import { useTable } from "../api/results";
import type { Factor, PanelProps } from "../extensions";
import { placesOf } from "../network/graph";
import { useSettled } from "../panels/useSettled";

const MOST_LINES = 20;
/** Chance is measured for links alone, so factors keep to this however low the slider goes. */
const LEAST_CONFIDENCE = 0.5;

/** Puts each hidden factor into the picture, with lines to the drawn genes that it drives most. */
export function HiddenFactors({ source, network, shown, least, onFactors }: PanelProps) {
  const table = useTable(source, "hidden").data;
  const threshold = Math.max(useSettled(least) ?? Infinity, LEAST_CONFIDENCE);
  const edges = useSettled(shown);
  useEffect(() => {
    if (!table?.rows.length) return;
    const places = placesOf(network);
    const drawn = new Set(edges.flatMap((edge) => [network.source[edge], network.target[edge]]));
    const rows = (table.rows as [number, string, number | null, number][])
      .map(([factor, id, confidence, weight]) => ({
        factor,
        gene: places.get(id)!,
        confidence,
        weight,
      }))
      .filter(({ confidence }) => (confidence ?? 1) >= threshold);
    const factors = [...new Set(rows.map(({ factor }) => factor))].sort().map((number): Factor => {
      const own = rows.filter(({ factor }) => factor === number);
      const loadings = own.length > MOST_LINES ? own.filter(({ gene }) => drawn.has(gene)) : own;
      return { label: `Hidden ${number}`, loadings: loadings.slice(0, MOST_LINES) };
    });
    onFactors(factors.filter(({ loadings }) => loadings.length));
    return () => onFactors();
  }, [table, network, edges, threshold, onFactors]);
  return null;
}
