import * as Plot from "@observablehq/plot";
import { useMemo } from "react";
import { useParameters, useProfile, type Source } from "../api/results";
import { ends, isDecided, NOUNS } from "../network/graph";
import { ACCENT, UP } from "../ui/colors";
import { Figure } from "../ui/Figure";
import { count, figures, fixed } from "../ui/format";
import { PlainTable } from "../ui/PlainTable";
import { Waiting } from "../ui/states";
import type { PanelProps } from "./SidePanel";
import { useSettled } from "./useSettled";

const WEAKER_LISTED = 4;
const MOST_LISTED = 50;

export function GeneDetails({
  source,
  about,
  network,
  shown,
  least,
  selection,
  onSelect,
}: PanelProps) {
  const gene = selection[0]!;
  const [id, label] = [network.genes[gene]!, network.labels[gene]!];
  const own = useMemo(
    () =>
      [...network.source.keys()].filter(
        (edge) => network.source[edge] === gene || network.target[edge] === gene,
      ),
    [network, gene],
  );
  const drawn = new Set(shown);
  const strong = own.filter((edge) => drawn.has(edge));
  const weaker = own.filter((edge) => !drawn.has(edge)).slice(0, WEAKER_LISTED);
  const list = (edges: number[]) => (
    <ul className="neighbours">
      {edges.slice(0, MOST_LISTED).map((edge) => {
        const [from, to] = ends(network, edge);
        return (
          <li key={edge}>
            <button onClick={() => onSelect([from, to])}>
              <span>
                {network.labels[from]} {isDecided(network, edge) ? "→" : "–"} {network.labels[to]}
              </span>
              <span>{fixed(network.confidence[edge] ?? network.weight?.[edge])}</span>
            </button>
          </li>
        );
      })}
      {edges.length > MOST_LISTED && <li className="faint">The table has the rest.</li>}
    </ul>
  );
  return (
    <>
      <h2>
        {label} {label !== id && <small>{id}</small>}
      </h2>
      <h3>
        {count(strong.length, NOUNS[network.relation])}{" "}
        {network.resamples ? "at this threshold, by confidence" : network.weight && "with weights"}
      </h3>
      {strong.length > 0 && list(strong)}
      {weaker.length > 0 && (
        <>
          <h3>The best below it</h3>
          {list(weaker)}
        </>
      )}
      {about.with_values && (
        <>
          <h3>Its values</h3>
          <Values source={source} gene={id} />
          <h3>Fitted to the links shown</h3>
          <Parameters source={source} gene={id} least={least} />
        </>
      )}
    </>
  );
}

function Values({ source, gene }: { source: Source; gene: string }) {
  const profile = useProfile(source, gene);
  const options = useMemo((): Plot.PlotOptions | undefined => {
    if (!profile.data) return;
    const { samples, values, cuts } = profile.data;
    return {
      height: 150,
      inset: 4,
      x: { label: "Samples, from lowest to highest", ticks: [] },
      y: { grid: true, label: null },
      marks: [
        Plot.dot(
          values.map((y, at) => ({ y, name: samples[at] })).sort((a, b) => a.y - b.y),
          { x: (_, rank) => rank, y: "y", r: 2, fill: ACCENT, title: "name", tip: true },
        ),
        Plot.ruleY(cuts, { stroke: UP, strokeDasharray: "4 3" }),
      ],
    };
  }, [profile.data]);
  if (!options || !profile.data) return <Waiting query={profile} />;
  const { cuts } = profile.data;
  return (
    <>
      <Figure label="The gene’s values, sorted" options={options} />
      {cuts.length > 0 && (
        <p className="faint">Cut into levels at {cuts.map(figures).join(" and ")}.</p>
      )}
    </>
  );
}

function Parameters({
  source,
  gene,
  least,
}: {
  source: Source;
  gene: string;
  least: number | null;
}) {
  const model = useParameters(source, gene, useSettled(least));
  if (!model.data) return <Waiting query={model} />;
  return <PlainTable table={model.data.parameters} label="Fitted parameters" />;
}
