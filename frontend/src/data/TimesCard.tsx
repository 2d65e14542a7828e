import * as Plot from "@observablehq/plot";
import { useMemo } from "react";
import type { Schemas } from "../api/client";
import { ACCENT } from "../ui/colors";
import { Figure } from "../ui/Figure";
import { Findings } from "../ui/Findings";
import { count } from "../ui/format";

const MOST_SERIES = 12;

interface TimesCardProps {
  times: Schemas["Times"] | null;
  findings: Schemas["Finding"][];
}

/** The series and times as they were understood, to be checked before the run. */
export function TimesCard({ times, findings }: TimesCardProps) {
  const options = useMemo((): Plot.PlotOptions | undefined => {
    if (!times) return;
    const series = times.series
      .toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))
      .slice(0, MOST_SERIES);
    const points = series.flatMap(({ name, times, replicates }) =>
      times.map((x, at) => ({ x, y: name || "all", samples: replicates[at]! })),
    );
    return {
      height: 44 + 22 * series.length,
      marginLeft: Math.min(160, 24 + 6.5 * Math.max(...points.map(({ y }) => y.length))),
      insetLeft: 8,
      x: { label: `Time${times.unit && ` (${times.unit})`}` },
      y: { label: null, domain: series.map(({ name }) => name || "all"), tickSize: 0 },
      r: { type: "identity" },
      marks: [
        Plot.line(points, { x: "x", y: "y", z: "y", stroke: ACCENT, strokeOpacity: 0.5 }),
        Plot.dot(points, {
          ...{ x: "x", y: "y", fill: ACCENT, tip: true },
          r: ({ samples }: (typeof points)[0]) => Math.min(7, 3 * Math.sqrt(samples)),
          title: ({ x, samples }: (typeof points)[0]) => `${x}: ${count(samples, "sample")}`,
        }),
      ],
    };
  }, [times]);
  if (!times && !findings.length) return null;
  return (
    <section className="card" aria-label="Times and series">
      <h2>Check the times and series</h2>
      {options && <Figure label="The time points of each series" options={options} />}
      <Findings findings={findings} />
      <p className="faint">
        {times && times.series.length > MOST_SERIES
          ? `The first ${MOST_SERIES} of ${times.series.length} series. `
          : ""}
        {times && "Each line is one time course, and no lag crosses from one to another. "}
        To change this, edit the columns <b>series</b> and <b>time</b> of the sample sheet.
      </p>
    </section>
  );
}
