import * as Plot from "@observablehq/plot";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { upload, type Schemas } from "../api/client";
import { resultUrl } from "../api/results";
import type { PanelProps } from "../extensions";
import { ACCENT, NEUTRAL, UP } from "../ui/colors";
import { Figure } from "../ui/Figure";
import { count, fixed, percent } from "../ui/format";
import { Problem } from "../ui/states";
import { Facts } from "./Facts";
import { useSettled } from "./useSettled";

type Accuracy = Schemas["Accuracy"];

export function KnownNetwork({ source, truth, least: moving }: PanelProps & { truth: File }) {
  const least = useSettled(moving);
  const score = useQuery({
    queryKey: ["score", source.id, truth.name, truth.lastModified, truth.size, least],
    queryFn: () =>
      upload<Accuracy>(resultUrl(source, "score"), {
        truth,
        min_confidence: `${least ?? ""}`,
      }),
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <Problem error={score.error} />
      {score.data && <Score accuracy={score.data} />}
    </>
  );
}

function Score({ accuracy }: { accuracy: Accuracy }) {
  const { links, edges, unmatched } = accuracy;
  const options = useMemo((): Plot.PlotOptions => {
    const line = ({ curve }: Schemas["Ranking"], name: string) =>
      Plot.line([[0, curve[0]![1]], ...curve], { stroke: () => name, curve: "step-before" });
    return {
      height: 220,
      grid: true,
      x: { label: "Recall", domain: [0, 1] },
      y: { label: "Precision", domain: [0, 1] },
      color: { domain: ["links", "directed edges"], range: [ACCENT, UP], legend: true },
      marks: [
        Plot.ruleY([links.random], { stroke: NEUTRAL, strokeDasharray: "3 3" }),
        line(links, "links"),
        line(edges, "directed edges"),
      ],
    };
  }, [links, edges]);
  return (
    <>
      <Facts
        rows={[
          [
            "Precision",
            percent(accuracy.precision),
            `${accuracy.true} of the ${count(accuracy.shown, "link")} shown are known.`,
          ],
          [
            "Recall",
            percent(accuracy.recall),
            `Of ${count(accuracy.known, "known link")} between analysed genes.`,
          ],
          [
            "Arrows right",
            `${accuracy.rightly_directed} of ${accuracy.rightly_directed + accuracy.wrongly_directed}`,
          ],
          [
            "AUPR of links",
            fixed(links.aupr, 3),
            `A random ranking gives ${fixed(links.random, 3)}.`,
          ],
          ["AUPR of directed edges", fixed(edges.aupr, 3)],
        ]}
      />
      <Figure label="Precision against recall" options={options} />
      {unmatched.length > 0 && (
        <details>
          <summary>{count(unmatched.length, "name")} not among the analysed genes</summary>
          <p className="names">{unmatched.join(", ")}</p>
        </details>
      )}
    </>
  );
}
