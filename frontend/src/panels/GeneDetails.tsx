import { Fragment, type ReactNode } from "react";
import { offline } from "../api/offline";
import { useParameters } from "../api/results";
import { GeneSearch } from "../network/GeneSearch";
import { edgesOf, ends, isDecided, NOUNS } from "../network/graph";
import type { Controls } from "../network/useExplorer";
import { count } from "../ui/format";
import { PlainTable } from "../ui/PlainTable";
import { Waiting } from "../ui/states";
import { EdgeList } from "./EdgeList";
import { Facts } from "./Facts";
import { findPaths } from "./Paths";
import { GenePlot } from "./Plots";
import { useSettled } from "./useSettled";

type GeneProps = Controls & { gene: number };

const WEAKER_LISTED = 4;
const MOST_IN_BLANKET = 60;
const DATABASES = {
  "NCBI Gene": "https://www.ncbi.nlm.nih.gov/gene/?term=",
  Ensembl: "https://www.ensembl.org/Multi/Search/Results?q=",
  UniProt: "https://www.uniprot.org/uniprotkb?query=",
  Alliance: "https://www.alliancegenome.org/search?category=gene&q=",
};

export function GeneDetails({ children, ...props }: GeneProps & { children: ReactNode }) {
  const { source, about, network, confident, gene } = props;
  const [id, label] = [network.genes[gene]!, network.labels[gene]!];
  const own = edgesOf(network, gene);
  const strong = edgesOf(network, gene, confident);
  const isStrong = new Set(strong);
  const directed = strong.filter((edge) => isDecided(network, edge));
  const isLinks = network.relation === "links";
  const groups = {
    [isLinks ? "Regulators" : "Genes before it"]: directed.filter(
      (e) => network.target[e] === gene,
    ),
    [isLinks ? "Targets" : "Genes after it"]: directed.filter((e) => network.source[e] === gene),
    [isLinks ? "Linked, direction undecided" : "Markov relations"]: strong.filter(
      (edge) => !isDecided(network, edge),
    ),
    "The best below the threshold": own.filter((e) => !isStrong.has(e)).slice(0, WEAKER_LISTED),
  };
  const known = Object.entries(about.annotation).filter(([, cells]) => cells[gene]);
  return (
    <>
      <h2>
        {label} {label !== id && <small>{id}</small>}
      </h2>
      <p className="row faint">
        Look up in
        {Object.entries(DATABASES).map(([name, address]) => (
          <a key={name} href={address + encodeURIComponent(id)} target="_blank" rel="noreferrer">
            {name}
          </a>
        ))}
      </p>
      <Actions {...props} />
      {known.length > 0 && <Facts rows={known.map(([name, cells]) => [name, cells[gene]!])} />}
      {!strong.length && <p>No {NOUNS[network.relation]} at this threshold.</p>}
      {Object.entries(groups).map(
        ([title, edges]) =>
          edges.length > 0 && (
            <Fragment key={title}>
              <h3>{title}</h3>
              <EdgeList {...props} edges={edges} />
            </Fragment>
          ),
      )}
      {isLinks && strong.length > 0 && <Blanket {...props} own={strong} />}
      {about.with_values && <GenePlot source={source} network={network} gene={gene} />}
      {children}
      {about.with_values && about.offers.includes("model") && !offline && <Parameters {...props} />}
    </>
  );
}

function Actions(props: GeneProps) {
  const { network, view, gene, change, reshape, positionOf } = props;
  const id = network.genes[gene]!;
  const pinned = Object.hasOwn(view.pinned ?? {}, id);
  const without = (points = {}) =>
    Object.fromEntries(Object.entries<number[]>(points).filter(([other]) => other !== id));
  const pin = () =>
    change(
      pinned
        ? { pinned: without(view.pinned), anchors: view.anchors && without(view.anchors) }
        : { pinned: { ...view.pinned, [id]: positionOf(gene) ?? [0, 0] } },
    );
  return (
    <div className="row gene-actions">
      <button onClick={() => reshape({ focus: [id], genes: undefined, path: undefined })}>
        Focus
      </button>
      {view.focus && !view.focus.includes(id) && (
        <button onClick={() => reshape({ focus: [...view.focus!, id] })}>Expand</button>
      )}
      <button onClick={pin}>{pinned ? "Unpin" : "Pin"}</button>
      <GeneSearch
        network={network}
        label="Find paths to…"
        onFind={(end) => findPaths(props, [gene, end], false)}
      />
    </div>
  );
}

/** Its neighbours, and the other parents of its decided targets. */
function Blanket({ network, confident, gene, own, onSelect }: GeneProps & { own: number[] }) {
  const decided = (edge: number) => isDecided(network, edge);
  const targets = new Set(own.filter(decided).map((edge) => network.target[edge]));
  targets.delete(gene);
  const beside = confident.filter((edge) => targets.has(network.target[edge]) && decided(edge));
  const blanket = new Set([...own, ...beside].flatMap((edge) => ends(network, edge)));
  blanket.delete(gene);
  return (
    <>
      <h3>Markov blanket: {count(blanket.size, "gene")}</h3>
      <p className="row">
        {[...blanket].slice(0, MOST_IN_BLANKET).map((other) => (
          <button key={other} className="link" onClick={() => onSelect({ gene: other })}>
            {network.labels[other]}
          </button>
        ))}
        {blanket.size > MOST_IN_BLANKET && "…"}
      </p>
      <p className="faint">Its neighbours, and its targets’ other regulators.</p>
    </>
  );
}

function Parameters({ source, network, gene, least }: GeneProps) {
  const model = useParameters(source, network.genes[gene]!, useSettled(least));
  return (
    <>
      <h3>Fitted to the links at this threshold</h3>
      {model.data ? (
        <PlainTable table={model.data.parameters} label="Fitted parameters" />
      ) : (
        <Waiting query={model} />
      )}
    </>
  );
}
