import { useMemo } from "react";
import { placesOf } from "../network/graph";
import { SortableTable, type Column } from "../ui/SortableTable";
import type { PanelProps } from "./SidePanel";

interface GeneTableProps<Row> extends Pick<PanelProps, "network" | "selection" | "onSelect"> {
  label: string;
  rows: Row[];
  /** The columns after the gene's name. */
  columns: Column<Row>[];
}

/** A table with a row for each gene, in step with the picture's selection. */
export function GeneTable<Row extends { gene: string }>(props: GeneTableProps<Row>) {
  const { label, rows, columns, network, selection, onSelect } = props;
  const places = useMemo(() => placesOf(network), [network]);
  const named = useMemo(
    (): Column<Row>[] => [
      { title: "Gene", value: ({ gene }) => network.labels[places.get(gene)!]! },
      ...columns,
    ],
    [network, places, columns],
  );
  return (
    <SortableTable
      label={label}
      rows={rows}
      columns={named}
      isSelected={({ gene }) => selection.length === 1 && places.get(gene) === selection[0]}
      onSelect={({ gene }) => onSelect([places.get(gene)!])}
    />
  );
}
