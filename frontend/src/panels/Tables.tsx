import { useMemo, useState } from "react";
import type { Schemas } from "../api/client";
import { resultUrl, useDominance } from "../api/results";
import { ends, findEdge, NOUNS } from "../network/graph";
import { Choice } from "../ui/Choice";
import { percent } from "../ui/format";
import { numeric, SortableTable, type Column } from "../ui/SortableTable";
import { Waiting } from "../ui/states";
import { GeneTable } from "./GeneTable";
import type { PanelProps } from "./SidePanel";

export function Tables(props: PanelProps) {
  const [table, setTable] = useState<"edges" | "dominance">("edges");
  const noun = NOUNS[props.network.relation];
  const name = table === "edges" ? props.network.relation : table;
  const titles = {
    edges: `${noun[0]!.toUpperCase()}${noun.slice(1)}s`,
    dominance: "Dominant genes",
  };
  return (
    <div className="panel">
      <Choice label="Table" titles={titles} value={table} onChange={setTable} />
      {table === "edges" ? <EdgeTable {...props} /> : <DominanceTable {...props} />}
      <p className="faint">
        Download the whole table as{" "}
        <a href={resultUrl(props.source, `tables/${name}.tsv`)} download>
          TSV
        </a>{" "}
        or{" "}
        <a href={resultUrl(props.source, `tables/${name}.xlsx`)} download>
          Excel
        </a>
        .
      </p>
    </div>
  );
}

function EdgeTable({ network, shown, selection, onSelect }: PanelProps) {
  const columns = useMemo((): Column<number>[] => {
    const { labels, source, target, confidence, direction, weight, chance } = network;
    return [
      { title: "Source", value: (edge) => labels[source[edge]!]! },
      { title: "Target", value: (edge) => labels[target[edge]!]! },
      numeric("Conf.", (edge) => confidence[edge]),
      ...(weight
        ? [
            numeric<number>("Dir.", (edge) => direction[edge]),
            numeric<number>("Weight", (edge) => weight[edge]),
          ]
        : []),
      numeric("Chance", (edge) => chance[edge], percent),
    ];
  }, [network]);
  const selected = selection.length === 2 ? findEdge(network, selection) : -1;
  return (
    <SortableTable
      label={`The ${NOUNS[network.relation]}s shown`}
      rows={shown}
      columns={columns}
      isSelected={(edge) => edge === selected}
      onSelect={(edge) => onSelect(ends(network, edge))}
    />
  );
}

const DOMINANCE: Column<Schemas["Dominant"]>[] = [
  numeric("Score", (row) => row.dominance),
  numeric("Precedes", (row) => row.precedes, String),
  numeric("Conf.", (row) => row.confidence),
];

function DominanceTable(props: PanelProps) {
  const { source, network } = props;
  const dominance = useDominance(source);
  if (!dominance.data) return <Waiting query={dominance} />;
  return (
    <>
      <p className="faint">
        {!network.resamples
          ? "Genes by the number of others that they come before, in this one fit."
          : dominance.data.length
            ? "Genes that come before others in at least half of the resamples. The score sums the squared confidences of those order relations."
            : "No gene comes before another in half of the resamples."}
      </p>
      <GeneTable {...props} label="Dominant genes" rows={dominance.data} columns={DOMINANCE} />
    </>
  );
}
