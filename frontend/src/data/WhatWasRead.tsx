import type { Schemas } from "../api/client";
import { count } from "../ui/format";
import { PlainTable } from "../ui/PlainTable";

const SCALES = {
  counts: "Counts",
  linear: "Linear scale",
  log: "Log scale",
  standardised: "Standardised",
  discrete: "Discrete states",
};

interface WhatWasReadProps {
  preview: Schemas["Preview"];
  onChange: (key: string, value: string) => void;
}

export function WhatWasRead({ preview, onChange }: WhatWasReadProps) {
  const swapped = preview.orientation === "genes-in-rows" ? "genes-in-columns" : "genes-in-rows";
  return (
    <section className="card" aria-label="What was read">
      <div className="row apart">
        <h2>What was read</h2>
        <div className="row">
          {preview.sheets.length > 1 && (
            <select
              aria-label="Sheet"
              value={preview.sheet ?? ""}
              onChange={({ target }) => onChange("sheet", target.value)}
            >
              {preview.sheets.map((sheet) => (
                <option key={sheet}>{sheet}</option>
              ))}
            </select>
          )}
          {preview.swappable && (
            <button onClick={() => onChange("orientation", swapped)}>Swap genes and samples</button>
          )}
        </div>
      </div>
      <ul className="chips">
        <li>{count(preview.genes, "gene")}</li>
        <li>{count(preview.samples, "sample")}</li>
        <li>{count(preview.missing, "missing value")}</li>
        <li>{SCALES[preview.scale]}</li>
        <li>{preview.format}</li>
      </ul>
      <PlainTable table={preview.corner} label="The first genes and samples" />
    </section>
  );
}
