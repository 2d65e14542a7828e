import * as Plot from "@observablehq/plot";
import { useMemo } from "react";
import { useProfile, type Network, type Source } from "../api/results";
import { ends, findEdge, isDecided, NOUNS } from "../network/graph";
import { ACCENT } from "../ui/colors";
import { Figure } from "../ui/Figure";
import { count, fixed, percent } from "../ui/format";
import { Waiting } from "../ui/states";
import { Facts } from "./Facts";
import type { PanelProps } from "./SidePanel";

export function EdgeDetails({ source, about, network, shown, selection, onSelect }: PanelProps) {
  const edge = findEdge(network, selection);
  const [from, to] = edge < 0 ? (selection as [number, number]) : ends(network, edge);
  const name = (gene: number) => (
    <button className="link" onClick={() => onSelect([gene])}>
      {network.labels[gene]}
    </button>
  );
  return (
    <>
      <h2>
        {name(from)} {edge >= 0 && isDecided(network, edge) ? "→" : "–"} {name(to)}
      </h2>
      {edge < 0 ? (
        <p>No {NOUNS[network.relation]} is listed between these genes.</p>
      ) : (
        <>
          {!shown.includes(edge) && <p className="faint">Below the threshold, so not drawn.</p>}
          <Facts rows={facts(network, edge)} />
        </>
      )}
      {about.with_values ? (
        <Scatter source={source} network={network} genes={[from, to]} />
      ) : (
        <p className="faint">The expression values were not shared.</p>
      )}
    </>
  );
}

function facts(network: Network, edge: number) {
  const [from, to] = ends(network, edge).map((gene) => network.labels[gene]);
  const [confidence, chance, weight] = [
    network.confidence[edge],
    network.chance[edge],
    network.weight?.[edge],
  ];
  const rows: [string, string, string][] = [];
  if (confidence != null) {
    const found = `Found in ${Math.round(confidence * network.resamples)} of ${count(network.resamples, "resample")}.`;
    rows.push([
      "Confidence",
      fixed(confidence),
      network.required.includes(edge) ? "Required by you." : found,
    ]);
  }
  if (weight !== undefined) {
    const verdict = isDecided(network, edge) ? "" : ", which is too few to decide";
    const pointing = `${percent(network.direction[edge])} of the evidence points from ${from} to ${to}${verdict}.`;
    rows.push(["Direction", fixed(network.direction[edge]), pointing]);
    rows.push(["Weight", fixed(weight), "Their correlation, given the target’s other regulators."]);
  }
  if (chance != null) {
    const meaning = `Of the ${NOUNS[network.relation]}s this confident or more, the share that shuffled data yields too.`;
    rows.push(["Chance", percent(chance), meaning]);
  }
  return rows;
}

interface ScatterProps {
  source: Source;
  network: Network;
  genes: [number, number];
}

function Scatter({ source, network, genes: [from, to] }: ScatterProps) {
  const across = useProfile(source, network.genes[from]!);
  const up = useProfile(source, network.genes[to]!);
  const options = useMemo((): Plot.PlotOptions | undefined => {
    if (!across.data || !up.data) return;
    const { samples, values: x } = across.data;
    const [r, fillOpacity] = samples.length > 500 ? [1.5, 0.3] : [3, 0.7];
    return {
      height: 240,
      grid: true,
      inset: 6,
      x: { label: network.labels[from] },
      y: { label: network.labels[to] },
      marks: [
        Plot.dot(samples, {
          x,
          y: up.data.values,
          r,
          fill: ACCENT,
          fillOpacity,
          title: samples,
          tip: true,
        }),
      ],
    };
  }, [across.data, up.data, network, from, to]);
  if (!options) return <Waiting query={across.error ? across : up} />;
  return <Figure label="The two genes’ values in each sample" options={options} />;
}
