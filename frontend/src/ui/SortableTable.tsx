import { useVirtualizer } from "@tanstack/react-virtual";
import { useDeferredValue, useEffect, useMemo, useRef, useState, type KeyboardEvent } from "react";
import { fixed } from "./format";
import { sortedBy } from "./sorting";

export interface Column<Row> {
  title: string;
  value: (row: Row) => string | number;
  show?: (row: Row) => string;
  numeric?: boolean;
  /** What the title stands for. */
  meaning?: string;
  /** What a search looks through, where that is more than the value. */
  text?: (row: Row) => string;
  width?: number;
}

export function numeric<Row>(
  title: string,
  get: (row: Row) => number | null | undefined,
  show: (value?: number | null) => string = fixed,
  meaning?: string,
): Column<Row> {
  const value = (row: Row) => get(row) ?? NaN;
  return { title, meaning, numeric: true, value, show: (row) => show(get(row)) };
}

interface SortableTableProps<Row> {
  label: string;
  rows: Row[];
  columns: Column<Row>[];
  isSelected: (row: Row) => boolean;
  onSelect: (row: Row) => void;
  searchable?: boolean;
}

const ROW_HEIGHT = 30;

/** Only the rows in sight are in the page, so it can hold a hundred thousand. */
export function SortableTable<Row>(props: SortableTableProps<Row>) {
  const { label, rows, columns, isSelected, onSelect, searchable } = props;
  const [sort, setSort] = useState<{ by: string; sign: number }>();
  const [typed, setTyped] = useState("");
  const wanted = useDeferredValue(typed).trim().toLowerCase();
  const all = useMemo(() => {
    const value = columns.find((column) => column.title === sort?.by)?.value;
    return sort && value ? sortedBy(rows, value, sort.sign) : rows;
  }, [rows, columns, sort]);
  const sorted = useMemo(() => {
    if (!wanted) return all;
    const texts = columns.filter((column) => !column.numeric).map((c) => c.text ?? c.value);
    const words = wanted.split(/\s+/);
    return all.filter((row) =>
      words.every((word) => texts.some((text) => `${text(row)}`.toLowerCase().includes(word))),
    );
  }, [all, columns, wanted]);
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: sorted.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
    scrollMargin: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
  });
  const selected = sorted.findIndex(isSelected);
  useEffect(() => {
    if (selected >= 0) virtual.scrollToIndex(selected);
  }, [selected, virtual]);
  const items = virtual.getVirtualItems();
  // Tab stops at one row, and the arrow keys go on from there.
  const stop = items.some(({ index }) => index === selected) ? selected : virtual.range?.startIndex;
  const press = (event: KeyboardEvent<HTMLElement>, row: Row) => {
    const { nextElementSibling, previousElementSibling } = event.currentTarget;
    const next = { ArrowDown: nextElementSibling, ArrowUp: previousElementSibling }[event.key];
    if (event.key === "Enter") onSelect(row);
    if (!next) return;
    event.preventDefault();
    (next as HTMLElement).focus();
  };
  const widths = columns.map(
    ({ title, numeric, width }) => width ?? Math.max(numeric ? 46 : 72, 7 * title.length + 12),
  );
  const grid = {
    gridTemplateColumns: widths
      .map((width, at) => `minmax(${width}px, ${columns[at]!.numeric ? 0.3 : 1}fr)`)
      .join(" "),
    minWidth: widths.reduce((sum, width) => sum + width, 0),
    height: ROW_HEIGHT,
  };

  return (
    <>
      {searchable && (
        <input
          type="search"
          aria-label={`Search: ${label}`}
          placeholder={`Search ${rows.length.toLocaleString("en")} rows`}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      )}
      <div
        ref={scroller}
        role="table"
        aria-label={label}
        aria-rowcount={sorted.length + 1}
        className="sortable"
      >
        <div role="row" style={grid}>
          {columns.map(({ title, numeric, meaning }) => {
            const sign = sort?.by === title ? sort.sign : 0;
            return (
              <span
                key={title}
                role="columnheader"
                title={meaning}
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
        <div role="rowgroup" style={{ height: virtual.getTotalSize() }}>
          {items.map(({ index }) => {
            const row = sorted[index]!;
            return (
              <div
                key={index}
                role="row"
                tabIndex={index === (stop ?? 0) ? 0 : -1}
                aria-rowindex={index + 2}
                aria-selected={index === selected}
                style={{ ...grid, top: index * ROW_HEIGHT }}
                onClick={() => onSelect(row)}
                onKeyDown={(event) => press(event, row)}
              >
                {columns.map(({ title, value, show, numeric }) => (
                  <span
                    key={title}
                    role="cell"
                    title={numeric ? undefined : `${value(row)}`}
                    className={numeric ? "number" : ""}
                  >
                    {(show ?? value)(row)}
                  </span>
                ))}
              </div>
            );
          })}
        </div>
      </div>
    </>
  );
}
