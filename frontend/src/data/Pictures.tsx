import * as Plot from "@observablehq/plot";
import { useMemo, useState } from "react";
import type { Schemas } from "../api/client";
import { ACCENT } from "../ui/colors";
import { Figure } from "../ui/Figure";
import { percent } from "../ui/format";
import { HeatMap } from "./HeatMap";

const MOST_GROUPS = 12;

interface PicturesProps {
  overview: Schemas["Overview"];
  /** What was regressed out already, in the words of the finding. */
  adjusted?: string;
  onAdjust: (column: string) => void;
}

export function Pictures({ overview, ...adjusting }: PicturesProps) {
  return (
    <>
      <div className="pair">
        <Components components={overview.components} {...adjusting} />
        <HeatMap map={overview.heat_map} />
      </div>
      <Distributions boxes={overview.boxes} />
    </>
  );
}

function Components(
  props: { components: Schemas["Components"] } & Omit<PicturesProps, "overview">,
) {
  const { explained, points, about } = props.components;
  const columns = Object.keys(about).filter((name) => name !== "sample");
  const [chosen, setChosen] = useState<string>();
  const groups = (name: string) => new Set(about[name]).size;
  const telling = columns.find((name) => groups(name) > 1 && groups(name) <= MOST_GROUPS);
  const column = chosen ?? telling ?? "";
  // Regressing out the experiment itself would remove the strongest evidence there is.
  const removable = column !== "" && column !== "perturbed";
  const options = useMemo((): Plot.PlotOptions => {
    const cells = about[column];
    const many = new Set(cells).size > MOST_GROUPS;
    const numeric = many && cells?.every((cell) => !Number.isNaN(Number(cell)));
    const fill = cells?.map((cell) => (numeric ? (cell ? Number(cell) : NaN) : cell || "(none)"));
    const title = about.sample?.map((name, at) => (cells ? `${name}\n${cells[at]}` : name));
    return {
      height: 270,
      inset: 8,
      grid: true,
      x: { label: `PC 1 (${percent(explained[0])})` },
      y: { label: `PC 2 (${percent(explained[1])})` },
      color: {
        legend: Boolean(cells) && (numeric || !many),
        scheme: numeric ? "viridis" : "observable10",
      },
      marks: [
        Plot.dot(points, { r: points.length > 300 ? 2 : 4, stroke: "#aab4b9", strokeWidth: 0.5 }),
        Plot.dot(points, {
          fill: fill ?? ACCENT,
          r: points.length > 300 ? 2 : 4,
          title,
          tip: true,
        }),
      ],
    };
  }, [about, column, explained, points]);

  return (
    <section className="card">
      <div className="row apart">
        <h2>How the samples group</h2>
        {columns.length > 0 && (
          <select
            aria-label="Colour by"
            value={column}
            onChange={({ target }) => setChosen(target.value)}
          >
            <option value="">no colour</option>
            {columns.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
      </div>
      <Figure label="The samples on their first two principal components" options={options} />
      <p className="faint">
        {props.adjusted ?? "A batch effect can pass for regulation."}{" "}
        {removable && !props.adjusted && (
          <>
            If {column} comes from handling and not from biology,{" "}
            <button className="link" onClick={() => props.onAdjust(column)}>
              regress it out
            </button>
            .
          </>
        )}
        {!removable && !props.adjusted && "A batch column in the sample sheet removes it."}
      </p>
    </section>
  );
}

function Distributions({ boxes }: { boxes: Schemas["Box"][] }) {
  const options = useMemo((): Plot.PlotOptions => {
    const at = (index: number) => boxes.map(({ quantiles }) => quantiles[index]);
    const x = boxes.map((_, index) => index);
    const title = boxes.map(({ sample }) => sample);
    return {
      height: 170,
      x: { type: "band", axis: null, padding: 0.3 },
      y: { grid: true, label: "Prepared value" },
      marks: [
        Plot.ruleX(boxes, { x, y1: at(0), y2: at(4), stroke: "#9aa7ad" }),
        Plot.barY(boxes, { x, y1: at(1), y2: at(3), fill: "#9cc9c5", title, tip: true }),
        Plot.tickY(boxes, { x, y: at(2), stroke: ACCENT, strokeWidth: 2 }),
      ],
    };
  }, [boxes]);
  return (
    <section className="card">
      <h2>Each sample’s values</h2>
      <Figure label="A box plot for each sample" options={options} />
      <p className="faint">
        The median, the middle half and the middle 90%, in the file’s order. Point at a box to see
        its sample.
      </p>
    </section>
  );
}
