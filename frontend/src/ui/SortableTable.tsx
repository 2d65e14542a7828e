import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useMemo, useRef, useState } from "react";
import { fixed } from "./format";

export interface Column<Row> {
  title: string;
  value: (row: Row) => string | number;
  show?: (row: Row) => string;
  numeric?: boolean;
}

export function numeric<Row>(
  title: string,
  get: (row: Row) => number | null | undefined,
  show = fixed,
): Column<Row> {
  return { title, numeric: true, value: (row) => get(row) ?? 0, show: (row) => show(get(row)) };
}

interface SortableTableProps<Row> {
  label: string;
  rows: Row[];
  columns: Column<Row>[];
  isSelected: (row: Row) => boolean;
  onSelect: (row: Row) => void;
}

const ROW_HEIGHT = 30;

/** Only the rows in sight are in the page, so it can hold a hundred thousand. */
export function SortableTable<Row>(props: SortableTableProps<Row>) {
  const { label, rows, columns, isSelected, onSelect } = props;
  const [sort, setSort] = useState<{ by: string; sign: number }>();
  const sorted = useMemo(() => {
    const value = columns.find((column) => column.title === sort?.by)?.value;
    if (!sort || !value) return rows;
    return rows.toSorted((a, b) => sort.sign * (+(value(a) > value(b)) - +(value(a) < value(b))));
  }, [rows, columns, sort]);
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: sorted.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });
  const selected = sorted.findIndex(isSelected);
  useEffect(() => {
    if (selected >= 0) virtual.scrollToIndex(selected);
  }, [selected, virtual]);

  return (
    <div role="table" aria-label={label} aria-rowcount={rows.length + 1} className="sortable">
      <div role="row">
        {columns.map(({ title, numeric }) => {
          const sign = sort?.by === title ? sort.sign : 0;
          return (
            <span
              key={title}
              role="columnheader"
              className={numeric ? "number" : ""}
              aria-sort={sign ? (sign > 0 ? "ascending" : "descending") : "none"}
            >
              <button onClick={() => setSort({ by: title, sign: -sign || (numeric ? -1 : 1) })}>
                {title}
                {sign ? (sign > 0 ? "↑" : "↓") : ""}
              </button>
            </span>
          );
        })}
      </div>
      <div ref={scroller} role="rowgroup">
        <div style={{ height: virtual.getTotalSize() }}>
          {virtual.getVirtualItems().map(({ index, start }) => {
            const row = sorted[index]!;
            return (
              <div
                key={index}
                role="row"
                tabIndex={0}
                aria-selected={index === selected}
                style={{ top: start, height: ROW_HEIGHT }}
                onClick={() => onSelect(row)}
                onKeyDown={(event) => event.key === "Enter" && onSelect(row)}
              >
                {columns.map(({ title, value, show, numeric }) => (
                  <span key={title} role="cell" className={numeric ? "number" : ""}>
                    {(show ?? value)(row)}
                  </span>
                ))}
              </div>
            );
          })}
        </div>
      </div>
    </div>
  );
}
