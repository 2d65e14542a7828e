/** What the genotypes and the conditions say of an edge or a gene. */
import * as Plot from "@observablehq/plot";
import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { answer, api, type Schemas } from "../api/client";
import { offline } from "../api/offline";
import type { Source } from "../api/results";
import type { PanelProps } from "../extensions";
import { ends } from "../network/graph";
import { ACCENT, CATEGORIES } from "../ui/colors";
import { Figure } from "../ui/Figure";
import { fixed } from "../ui/format";
import { Waiting } from "../ui/states";
import { conditionsOf, kindOf, weightsOf } from "./changes";
import { useLeastChange } from "./useLeastChange";

type EdgeProps = PanelProps & { edge: number };

const useMarkers = ({ scope, id }: Source, gene: string) =>
  useQuery({
    queryKey: ["result", id, "markers", gene],
    queryFn: () =>
      answer(api.GET(`/api/${scope}/{id}/markers`, { params: { path: { id }, query: { gene } } })),
    staleTime: Infinity,
  });

const useByGenotype = ({ scope, id }: Source, query: { gene: string; marker: string }) =>
  useQuery({
    queryKey: ["result", id, "by-genotype", query],
    queryFn: () =>
      answer(api.GET(`/api/${scope}/{id}/by-genotype`, { params: { path: { id }, query } })),
    staleTime: Infinity,
  });

export function BothWeights(props: EdgeProps) {
  const { network, about, edge } = props;
  const [first, second] = conditionsOf(about)!;
  const [one, other] = weightsOf(network, edge).map((weight) => fixed(weight));
  const verdict = {
    gained: `Gained in ${second}.`,
    lost: `Lost in ${second}.`,
    changed: "Changed.",
    same: "No clear difference.",
  }[kindOf(network, edge, useLeastChange(props).least)];
  return (
    <section aria-label="In each condition" className="stack tight">
      <h3>In each condition</h3>
      <p>
        <b>{verdict}</b> The weight is {one} in {first}, and {other} in {second}.
      </p>
    </section>
  );
}

export function EdgeMarkers(props: EdgeProps) {
  const [gene, target] = ends(props.network, props.edge);
  return <Markers {...props} gene={gene} measured={target} />;
}

export const GeneMarkers = (props: PanelProps & { gene: number }) => (
  <Markers {...props} measured={props.gene} />
);

/** The markers of `gene`, and how `measured` follows the strongest of them. */
function Markers(props: PanelProps & { gene: number; measured: number }) {
  const { source, about, network, gene, measured, onSelect } = props;
  const query = useMarkers(source, network.genes[gene]!);
  if (offline) return null;
  if (!query.data) return <Waiting query={query} />;
  const { markers, linked } = query.data;
  const name = network.labels[gene];
  return (
    <section aria-label="Genetic evidence" className="stack tight">
      <h3>Genetic evidence</h3>
      {markers.length ? (
        <p>
          {markers.length > 1 ? "The markers" : "The marker"} of {name}: <b>{markers.join(", ")}</b>
          .
          {gene !== measured &&
            ` If ${name} acts on ${network.labels[measured]}, that gene follows this marker too.`}
        </p>
      ) : (
        <p>{name} has no eQTL. Only the markers of its own regulators can confirm its edges.</p>
      )}
      {markers[0] && about.with_values && <ByGenotype {...props} marker={markers[0]} />}
      {linked.length > 0 && (
        <>
          <p>
            <b>{gene === measured ? "Genes with a linked marker." : "Equally possible sources."}</b>{" "}
            Their markers are inherited with that of {name}, so the genotypes can hardly tell these
            genes apart.
          </p>
          <ul className="neighbours" aria-label="Genes with a linked marker">
            {linked.map(({ gene, marker, correlation }) => (
              <li key={gene}>
                <button onClick={() => onSelect({ gene })}>
                  <span className="grows">
                    {network.labels[gene]} <span className="faint">{marker}</span>
                  </span>
                  <span>r = {fixed(correlation)}</span>
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
    </section>
  );
}

function ByGenotype(props: PanelProps & { measured: number; marker: string }) {
  const { source, network, measured, marker } = props;
  const query = useByGenotype(source, { gene: network.genes[measured]!, marker });
  const name = network.labels[measured]!;
  const options = useMemo(
    () => query.data && plotOf(query.data, name, marker),
    [query.data, name, marker],
  );
  if (!options) return <Waiting query={query} />;
  return <Figure label={`${name} by genotype at ${marker}`} options={options} />;
}

const MOST_PANELS = 3;

function plotOf(data: Schemas["ByGenotype"], gene: string, marker: string): Plot.PlotOptions {
  const domain = [...new Set(data.conditions)].sort();
  const split = domain.length > 1 && domain.length <= MOST_PANELS;
  const levels = [...new Set(data.dosages)];
  const points = data.dosages.map((x, sample) => ({
    x,
    y: data.values[sample]!,
    condition: data.conditions[sample]!,
    // The golden ratio spreads the samples of one genotype evenly.
    spread: levels.length > 4 ? x : x + 0.3 * (((sample * 0.618034) % 1) - 0.5),
  }));
  const fx = split ? "condition" : undefined;
  return {
    ...{ height: 210, inset: 6, marginBottom: 36, marginTop: 34 },
    color: { domain, range: CATEGORIES },
    fx: { label: null },
    x: { label: `Genotype at ${marker}`, ticks: levels.length > 4 ? 3 : levels, tickFormat: "~g" },
    y: { label: gene, grid: true },
    marks: [
      Plot.dot(points, { x: "spread", y: "y", fx, r: 2, fill: fx ?? ACCENT, fillOpacity: 0.55 }),
      Plot.linearRegressionY(points, { x: "x", y: "y", fx }),
    ],
  };
}
