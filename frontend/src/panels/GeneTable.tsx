import { useMemo } from "react";
import type { PanelProps } from "../extensions";
import { placesOf } from "../network/graph";
import { SortableTable, type Column } from "../ui/SortableTable";

interface GeneTableProps<Row> extends Pick<PanelProps, "network" | "selection" | "onSelect"> {
  label: string;
  rows: Row[];
  searchable?: boolean;
  /** The columns after the gene's name. */
  columns: Column<Row>[];
}

/** A table with a row for each gene, in step with the picture's selection. */
export function GeneTable<Row extends { gene: string }>(props: GeneTableProps<Row>) {
  const { label, rows, columns, network, selection, onSelect } = props;
  const places = placesOf(network);
  const named = useMemo(
    (): Column<Row>[] => [
      {
        title: "Gene",
        value: ({ gene }) => network.labels[places.get(gene)!]!,
        text: ({ gene }) => `${gene} ${network.labels[places.get(gene)!]}`,
      },
      ...columns,
    ],
    [network, places, columns],
  );
  return (
    <SortableTable
      searchable={props.searchable}
      label={label}
      rows={rows}
      columns={named}
      isSelected={({ gene }) => places.get(gene) === selection.gene}
      onSelect={({ gene }) => onSelect({ gene: places.get(gene) })}
    />
  );
}
