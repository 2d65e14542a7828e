import type { ReactNode } from "react";
import type { Schemas } from "../api/client";
import { useEvidence, type Network } from "../api/results";
import type { PanelProps } from "../extensions";
import { edgesOf, ends, isDecided, lagOf, NOUNS } from "../network/graph";
import { count, fixed, percent, probability, titled } from "../ui/format";
import { Waiting } from "../ui/states";
import { EdgeList } from "./EdgeList";
import { Facts } from "./Facts";
import { PairPlots } from "./Plots";
import { isSupport, Support, Supporters } from "./Support";
import { useSettled } from "./useSettled";

type EdgeProps = PanelProps & { edge: number };

export function EdgeDetails({ children, ...props }: EdgeProps & { children: ReactNode }) {
  const { source, about, network, shown, edge, onSelect } = props;
  const [from, to] = ends(network, edge);
  const name = (gene: number) => (
    <button className="link" onClick={() => onSelect({ gene })}>
      {network.labels[gene]}
    </button>
  );
  const parallel = edgesOf(network, to, edgesOf(network, from)).filter((other) => other !== edge);
  return (
    <>
      <h2>
        {name(from)} {isDecided(network, edge) ? "→" : "–"} {name(to)}
      </h2>
      <Supporters network={network} edge={edge} />
      {!shown.includes(edge) && (
        <p className="faint">Below the threshold or filtered out, so not drawn.</p>
      )}
      {about.with_values ? (
        <PairPlots
          source={source}
          network={network}
          genes={[from, to]}
          lag={lagOf(network, edge)}
          temporal={lagOf(network, edge) > 0 || about.method === "ode"}
        />
      ) : (
        <p className="faint">The expression values were not shared.</p>
      )}
      <Facts rows={facts(network, edge, about.meanings)} />
      <Support network={network} edge={edge} meanings={about.meanings} />
      {about.with_values && network.relation === "links" && <Survival {...props} />}
      {children}
      {parallel.length > 0 && (
        <>
          <h3>Also between these genes</h3>
          <EdgeList {...props} edges={parallel} />
        </>
      )}
    </>
  );
}

function facts(network: Network, edge: number, meanings: Record<string, string>) {
  const [from, to] = ends(network, edge).map((gene) => network.labels[gene]);
  const { confidence, chance, weight, direction, resamples } = network;
  const rows: [string, string, string?][] = [];
  if (confidence[edge] != null) {
    const found = `Found in ${Math.round(confidence[edge] * resamples)} of ${count(resamples, "resample")}.`;
    const meaning = network.required.includes(edge) ? "Required by you." : meanings.confidence;
    rows.push(["Confidence", fixed(confidence[edge]), meaning ?? found]);
  }
  if (weight) {
    const verdict = isDecided(network, edge) ? "" : ", which is too little to decide";
    const pointing = `${percent(direction[edge])} of the evidence points from ${from} to ${to}${verdict}.`;
    rows.push(["Direction", fixed(direction[edge]), pointing]);
    rows.push(["Weight", fixed(weight[edge]), meanings.weight]);
  }
  if (chance[edge] != null) {
    const meaning = `Of the ${NOUNS[network.relation]}s this confident or more, the share that shuffled data yields too.`;
    rows.push(["Chance", percent(chance[edge]), meaning]);
  }
  for (const [name, column] of Object.entries(network.further)) {
    if (column[edge] != null && !isSupport(name))
      rows.push([titled(name), fixed(column[edge], name === "lag" ? 0 : 2), meanings[name]]);
  }
  return rows;
}

function Survival({ source, network, edge, least }: EdgeProps) {
  const evidence = useEvidence(source, edge, useSettled(least));
  const target = network.target[edge]!;
  const named = ({ gene, lag }: Schemas["Parent"]) =>
    gene === target ? "its own past" : `${network.labels[gene]}${lag ? ` (lag ${lag})` : ""}`;
  const { parents = [], tests = [] } = evidence.data ?? {};
  return (
    <section aria-label="Given the other parents" className="stack tight">
      <h3>Does it survive the other parents of {network.labels[target]}?</h3>
      {!evidence.data ? (
        <Waiting query={evidence} />
      ) : !tests.length ? (
        <p>Too little varies to tell.</p>
      ) : (
        <>
          {tests.map(({ condition, correlation, partial, p, survives }) => (
            <p key={condition}>
              {condition !== null && `In ${condition}: `}
              {parents.length ? (
                <>
                  <b>{survives ? "Yes." : "No."}</b> The correlation goes from {fixed(correlation)}{" "}
                  to {fixed(partial)}
                </>
              ) : (
                `It has no others at this threshold. The correlation is ${fixed(correlation)}`
              )}{" "}
              (p = {probability(p)}).
            </p>
          ))}
          <p className="faint">
            {parents.length > 0 && `Holding fixed ${parents.map(named).join(", ")}. `}
            The test is linear, and p is too small, as the same data chose the link.
          </p>
        </>
      )}
    </section>
  );
}
