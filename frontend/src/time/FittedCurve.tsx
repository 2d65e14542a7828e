import * as Plot from "@observablehq/plot";
import { useMemo, useState } from "react";
import { offline } from "../api/offline";
import type { PanelProps } from "../extensions";
import { useSettled } from "../panels/useSettled";
import { ACCENT, UP } from "../ui/colors";
import { Figure } from "../ui/Figure";
import { Waiting } from "../ui/states";
import { useCurve } from "./queries";
import { SeriesChoice } from "./SeriesChoice";

export function FittedCurve({
  source,
  about,
  network,
  least,
  gene,
}: PanelProps & { gene: number }) {
  const curve = useCurve(source, network.genes[gene]!, useSettled(least));
  const [chosen, choose] = useState<string>();
  const series = chosen ?? curve.data?.[0]?.series;
  const options = useMemo((): Plot.PlotOptions => {
    const points = curve.data?.filter((point) => point.series === series);
    return {
      ...{ height: 160, inset: 4, x: { label: "Time" }, y: { grid: true, label: null } },
      marks: [
        Plot.dot(points, { x: "time", y: "measured", r: 2.6, fill: ACCENT }),
        Plot.line(points, { x: "time", y: "fitted", stroke: UP }),
      ],
    };
  }, [curve.data, series]);
  if (offline) return null;
  return (
    <section aria-label="Fitted curve" className="stack tight">
      <div className="row apart">
        <h3>The model’s {network.labels[gene]}</h3>
        <SeriesChoice
          names={curve.data?.map((point) => point.series)}
          value={series}
          onChange={choose}
        />
      </div>
      {curve.data ? (
        <Figure label="The measured values and the fitted curve" options={options} />
      ) : (
        <Waiting query={curve} />
      )}
      <p className="faint">
        Dots are measured. The line is{" "}
        {about.offers.includes("knockout")
          ? "the equations of the links shown, run forward from the first time point."
          : "the linear prediction from the time points before, by the lagged links shown."}
      </p>
    </section>
  );
}
