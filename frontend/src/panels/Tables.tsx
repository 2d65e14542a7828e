import { useMemo, useState } from "react";
import { offline } from "../api/offline";
import { resultUrl, useTable } from "../api/results";
import type { PanelProps } from "../extensions";
import { degrees, isDecided, NOUNS, placesOf } from "../network/graph";
import { asNumbers } from "../network/useLooks";
import { Choice } from "../ui/Choice";
import { figures, fixed, percent, titled } from "../ui/format";
import { Select } from "../ui/Select";
import { numeric, SortableTable, type Column } from "../ui/SortableTable";
import { Waiting } from "../ui/states";
import { GeneTable } from "./GeneTable";
import { isSupport } from "./Support";

const RELATIONS = ["links", "markov", "order"];
const TITLES: Record<string, string> = { dominance: "Dominant genes", eqtls: "eQTLs" };
const NARROW: Record<string, number> = { "Conf.": 44, Lag: 34, "Dir.": 36 };
const plainly = (value?: number | null) =>
  value == null ? "–" : Number.isInteger(value) ? `${value}` : fixed(value);

export function Tables(props: PanelProps) {
  const { source, about, network } = props;
  const [table, setTable] = useState("edges");
  const further = about.tables.filter((name) => !RELATIONS.includes(name));
  const titles: Record<string, string> = {
    edges: `${titled(NOUNS[network.relation])}s`,
    genes: "Genes",
    ...Object.fromEntries(further.map((name) => [name, TITLES[name] ?? titled(name)])),
  };
  const name = table === "edges" ? network.relation : table;
  const link = (format: string, title: string) => (
    <a href={resultUrl(source, `tables/${name}.${format}`)} download>
      {title}
    </a>
  );
  return (
    <div className="panel">
      {further.length > 2 ? (
        <Select label="Table" titles={titles} value={table} onChange={(name) => setTable(name!)} />
      ) : (
        <Choice label="Table" titles={titles} value={table} onChange={setTable} />
      )}
      {table === "edges" && <EdgeTable {...props} />}
      {table === "genes" && <Genes {...props} />}
      {further.includes(table) && <FurtherTable key={table} {...props} name={table} />}
      {table !== "genes" && !offline && (
        <p className="faint">
          Download the whole table as {link("tsv", "TSV")} or {link("xlsx", "Excel")}.
        </p>
      )}
    </div>
  );
}

function EdgeTable({ about, network, shown, selection, onSelect }: PanelProps) {
  const columns = useMemo((): Column<number>[] => {
    const { genes, labels, source, target, confidence, direction, weight, chance } = network;
    const texts = genes.map((id, gene) => `${id} ${labels[gene]}`.toLowerCase());
    const end = (title: string, genes: number[]): Column<number> => ({
      title,
      value: (edge) => labels[genes[edge]!]!,
      text: (edge) => texts[genes[edge]!]!,
      width: 64,
    });
    const of = (title: string, cells: (number | null)[], show = plainly, meaning?: string) => ({
      ...numeric<number>(title, (edge) => cells[edge], show, meaning),
      width: NARROW[title],
    });
    return [
      end("Source", source),
      end("Target", target),
      of("Conf.", confidence, fixed, "Confidence"),
      ...Object.entries(network.further)
        .filter(([name]) => !isSupport(name))
        .map(([name, cells]) =>
          of(titled(name), cells, name === "lag" ? plainly : fixed, about.meanings[name]),
        ),
      ...(weight
        ? [
            of("Dir.", direction, fixed, "Direction"),
            of("Weight", weight, fixed, about.meanings.weight),
          ]
        : []),
      of("Chance", chance, percent),
    ];
  }, [network, about]);
  return (
    <SortableTable
      searchable
      label={`The ${NOUNS[network.relation]}s shown`}
      rows={shown}
      columns={columns}
      isSelected={(edge) => edge === selection.edge}
      onSelect={(edge) => onSelect({ edge })}
    />
  );
}

function Genes(props: PanelProps) {
  const { about, network, shown, least } = props;
  const rows = useMemo(() => {
    const [into, out] = [network.genes.map(() => 0), network.genes.map(() => 0)];
    for (const edge of shown.filter((edge) => isDecided(network, edge))) {
      into[network.target[edge]!]!++;
      out[network.source[edge]!]!++;
    }
    return degrees(network, shown)
      .map((links, at) => ({ gene: network.genes[at]!, at, links, into: into[at], out: out[at] }))
      .filter(({ links }) => links)
      .sort((a, b) => b.links - a.links);
  }, [network, shown]);
  type Row = (typeof rows)[0];
  const columns = useMemo(
    (): Column<Row>[] => [
      numeric("Links", (row) => row.links, plainly),
      numeric("In", (row) => row.into, plainly, "Arrows into it"),
      numeric("Out", (row) => row.out, plainly, "Arrows out of it"),
      ...Object.entries(about.annotation).map(([title, cells]): Column<Row> => {
        const numbers = asNumbers(cells);
        const show = ({ at }: Row) => cells[at]!;
        return { title, show, numeric: !!numbers, value: ({ at }) => (numbers ?? cells)[at]! };
      }),
    ],
    [about],
  );
  const rated = network.relation === "links" && network.resamples > 0;
  return (
    <>
      <p className="faint">
        Genes by their number of {NOUNS[network.relation]}s shown
        {rated && `, at confidence ${fixed(least)} or more`}.
      </p>
      <GeneTable {...props} searchable label="The genes shown" rows={rows} columns={columns} />
    </>
  );
}

type Cells = (string | number | null)[];

function FurtherTable({
  source,
  about,
  network,
  name,
  selection,
  onSelect,
}: PanelProps & { name: string }) {
  const table = useTable(source, name);
  const { data } = table;
  const places = placesOf(network);
  const named = data?.columns.findIndex((column) => ["gene", "source"].includes(column)) ?? -1;
  const geneOf = (row: Cells) => places.get(row[named] as string);
  const columns = useMemo(
    () =>
      data?.columns.map((column, at): Column<Cells> => {
        const cells = data.rows.map((row) => row[at]);
        if (!cells.some((cell) => typeof cell === "string")) {
          const whole = cells.every((cell) => cell === null || Number.isInteger(cell));
          const small = !whole && cells.every((cell) => Math.abs(Number(cell)) < 0.1);
          const show = whole
            ? plainly
            : small
              ? (v?: number | null) => (v == null ? "–" : figures(v))
              : fixed;
          return numeric(titled(column), (row) => row[at] as number, show, about.meanings[column]);
        }
        const isGene = ["gene", "source", "target"].includes(column);
        const value = (row: Cells) =>
          (isGene && network.labels[placesOf(network).get(row[at] as string)!]) || (row[at] ?? "");
        return { title: titled(column), value };
      }),
    [data, network, about],
  );
  if (!data || !columns) return <Waiting query={table} />;
  const dominance = name === "dominance";
  const meaning = !dominance
    ? about.meanings[name]
    : !network.resamples
      ? "Genes by the number of others that they come before, in this one fit."
      : data.rows.length
        ? "Genes that come before others in at least half of the resamples. Dominance sums the squared confidences of those order relations."
        : "No gene comes before another in half of the resamples.";
  return (
    <>
      {meaning && <p className="faint">{meaning}</p>}
      <SortableTable
        searchable
        label={TITLES[name] ?? titled(name)}
        rows={data.rows}
        columns={columns}
        isSelected={(row) => selection.gene !== undefined && geneOf(row) === selection.gene}
        onSelect={(row) => onSelect({ gene: geneOf(row) })}
      />
    </>
  );
}
