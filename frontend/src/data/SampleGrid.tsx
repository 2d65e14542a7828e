import { useVirtualizer } from "@tanstack/react-virtual";
import { useRef, useState } from "react";
import { pasteInto, toTsv, type Grid } from "./grid";

interface SampleGridProps {
  sheet: Record<string, string[]>;
  included: boolean[];
  onSave: (text: string) => void;
}

const ROW_HEIGHT = 33;

export function SampleGrid({ sheet, included: initial, onSave }: SampleGridProps) {
  const { sample: names = [], ...others } = sheet;
  const [grid, setGrid] = useState<Grid>(() =>
    [["sample", names] as const, ...Object.entries(others)].map(([name, cells]) => ({
      name,
      cells,
    })),
  );
  const [included, setIncluded] = useState(initial);
  const [heading, setHeading] = useState("");
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: names.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 20,
  });
  const rows = virtual.getVirtualItems();
  const isNew = heading.trim() !== "" && !grid.some(({ name }) => name === heading.trim());

  return (
    <>
      <p className="faint">
        Untick the samples to leave out. You can paste a block of cells from a spreadsheet.
      </p>
      <div ref={scroller} className="scrolls grid">
        <table>
          <thead>
            <tr>
              <th>
                <input
                  type="checkbox"
                  aria-label="Use every sample"
                  checked={included.every(Boolean)}
                  onChange={({ target }) => setIncluded(names.map(() => target.checked))}
                />
              </th>
              {grid.map(({ name }) => (
                <th key={name}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            <tr style={{ height: rows[0]?.start ?? 0 }} />
            {rows.map(({ index: row }) => (
              <tr key={row} style={{ height: ROW_HEIGHT }}>
                <td>
                  <input
                    type="checkbox"
                    aria-label={`Use ${names[row]}`}
                    checked={included[row]}
                    onChange={({ target }) => setIncluded(included.with(row, target.checked))}
                  />
                </td>
                <td>{names[row]}</td>
                {grid.slice(1).map(({ name, cells }, at) => (
                  <td key={name}>
                    <input
                      aria-label={`${name} of ${names[row]}`}
                      value={cells[row]}
                      onChange={({ target }) => setGrid(pasteInto(grid, at + 1, row, target.value))}
                      onPaste={(event) => {
                        const text = event.clipboardData.getData("text");
                        if (!/[\t\n]/.test(text)) return;
                        event.preventDefault();
                        setGrid(pasteInto(grid, at + 1, row, text));
                      }}
                    />
                  </td>
                ))}
              </tr>
            ))}
            <tr style={{ height: virtual.getTotalSize() - (rows.at(-1)?.end ?? 0) }} />
          </tbody>
        </table>
      </div>
      <div className="row apart">
        <form
          className="row"
          onSubmit={(event) => {
            event.preventDefault();
            setGrid([...grid, { name: heading.trim(), cells: names.map(() => "") }]);
            setHeading("");
          }}
        >
          <input
            aria-label="New column"
            placeholder="time, series, batch, …"
            value={heading}
            onChange={({ target }) => setHeading(target.value)}
          />
          <button disabled={!isNew}>Add a column</button>
        </form>
        <button className="primary" onClick={() => onSave(toTsv(grid, included))}>
          Save the sheet
        </button>
      </div>
    </>
  );
}
