import * as Plot from "@observablehq/plot";
import { useEffect, useMemo, useState } from "react";
import type { Schemas } from "../api/client";
import { useSamples } from "../api/results";
import type { PanelProps } from "../extensions";
import { GeneSearch } from "../network/GeneSearch";
import { placesOf } from "../network/graph";
import { GeneTable } from "../panels/GeneTable";
import { useSettled } from "../panels/useSettled";
import { diverging, NEUTRAL, UP } from "../ui/colors";
import { Figure } from "../ui/Figure";
import { numeric } from "../ui/SortableTable";
import { Waiting } from "../ui/states";
import { useKnockout } from "./queries";
import { SeriesChoice } from "./SeriesChoice";

/** A change of this many standard deviations gets the full colour. */
const FULL_COLOUR = 2;
const COLUMNS = [numeric<Schemas["Changed"]>("Largest change", (row) => row.change)];

export function Knockout(props: PanelProps & { active: boolean }) {
  const { source, network, selection, active, onFills } = props;
  const [gene, setGene] = useState<number>();
  const [level, setLevel] = useState("");
  const names = useSamples(source).data?.series;
  const [chosen, choose] = useState<string>();
  const series = chosen ?? names?.[0];
  const wish = {
    series,
    level: useSettled(level).trim() || null,
    min_confidence: useSettled(props.least),
  };
  const knockout = useKnockout(
    source,
    gene === undefined ? undefined : { ...wish, gene: network.genes[gene]! },
  );
  const { data } = knockout;
  const places = placesOf(network);
  useEffect(() => {
    if (!active || !data) return;
    onFills(
      new Map(
        data.genes.map((own) => [places.get(own.gene)!, diverging(own.change / FULL_COLOUR)]),
      ),
    );
    return () => onFills();
  }, [active, data, places, onFills]);
  const others = useMemo(
    () => data?.genes.filter((own) => places.get(own.gene) !== gene),
    [data, places, gene],
  );
  const plotted = others?.find((own) => places.get(own.gene) === selection.gene) ?? others?.[0];
  const options = useMemo((): Plot.PlotOptions | undefined => {
    if (!data || !plotted) return;
    const line = (y: number[], name: string) =>
      Plot.line(data.times, { x: data.times, y, stroke: () => name });
    return {
      ...{ height: 170, inset: 4, x: { label: `Time${data.unit && ` (${data.unit})`}` } },
      y: { grid: true, label: network.labels[places.get(plotted.gene)!] },
      color: { domain: ["usual", "knockout"], range: [NEUTRAL, UP], legend: true },
      marks: [line(plotted.usual, "usual"), line(plotted.knockout, "knockout")],
    };
  }, [data, plotted, network, places]);

  return (
    <>
      <p className="faint">
        Run the equations of the links shown again, with one gene held down. This is a linear
        prediction, to be tested.
      </p>
      <GeneSearch network={network} label="Knock out a gene" onFind={setGene} />
      {selection.gene !== undefined && selection.gene !== gene && (
        <button onClick={() => setGene(selection.gene)}>
          Knock out {network.labels[selection.gene]}
        </button>
      )}
      {gene !== undefined && (
        <>
          <div className="row">
            <label className="row grows">
              <span>
                Hold <b>{network.labels[gene]}</b> at
              </span>
              <input
                size={9}
                placeholder="its lowest"
                value={level}
                onChange={({ target }) => setLevel(target.value)}
              />
            </label>
            <SeriesChoice names={names} value={series} onChange={choose} />
          </div>
          {!others ? (
            <Waiting query={knockout} />
          ) : !options ? (
            <p>No other gene changes: no link shown leads out of {network.labels[gene]}.</p>
          ) : (
            <>
              <Figure label="The usual curve and that after the knockout" options={options} />
              <p className="faint">Changes are in standard deviations. Choose a gene to plot it.</p>
              <GeneTable {...props} label="Genes that change" rows={others} columns={COLUMNS} />
            </>
          )}
        </>
      )}
    </>
  );
}
