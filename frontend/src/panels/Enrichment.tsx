import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { upload, type Schemas } from "../api/client";
import { resultUrl, type Source } from "../api/results";
import { FileButton } from "../ui/FileButton";
import { packed, save, toTsv } from "../ui/files";
import { count, probability } from "../ui/format";
import { numeric, SortableTable, type Column } from "../ui/SortableTable";
import { Problem, Waiting } from "../ui/states";

type Row = Schemas["Enriched"];

const LEVEL = 0.05;
const COLUMNS: Column<Row>[] = [
  {
    title: "Gene set",
    value: (row) => row.set,
    text: (row) => `${row.set} ${row.genes}`,
    width: 130,
  },
  numeric("Module", (row) => row.module, String),
  {
    ...numeric<Row>("Genes", (row) => row.overlap),
    show: (row) => `${row.overlap}/${row.set_size}`,
  },
  { ...numeric<Row>("q", (row) => row.q, probability, "Corrected for multiple tests"), width: 56 },
];

interface EnrichmentProps {
  source: Source;
  least: number | null;
  active: boolean;
  module: number;
  onModule: (module: number) => void;
}

export function Enrichment({ source, least, active, module, onModule }: EnrichmentProps) {
  const [sets, setSets] = useState<File>();
  const [chosen, setChosen] = useState<Row>();
  const query = useQuery({
    queryKey: ["enrichment", source.id, sets?.name, sets?.lastModified, sets?.size, least],
    queryFn: async () =>
      upload<Row[]>(resultUrl(source, "enrichment"), {
        sets: await packed(sets!),
        min_confidence: `${least ?? ""}`,
      }),
    enabled: active && sets !== undefined,
    staleTime: Infinity,
    placeholderData: keepPreviousData,
  });
  const rows = query.data;
  const download = (rows: Row[]) =>
    save(
      toTsv(
        Object.keys(rows[0]!),
        rows.map((row) => Object.values(row)),
      ),
      "enrichment.tsv",
    );
  return (
    <>
      <h3>Enrichment</h3>
      <p className="faint">
        Test every module against your gene sets, with the analysed genes as background. The file is
        not kept.
      </p>
      <FileButton label="Choose a GMT file" onFile={setSets} />
      <Problem error={query.error} />
      {query.isLoading && <Waiting query={query} />}
      {rows && (
        <p>
          {count(rows.filter(({ q }) => q < LEVEL).length, "enrichment")} at a false discovery rate
          of 5%.{" "}
          {rows.length > 0 && (
            <button className="link" onClick={() => download(rows)}>
              Download the table
            </button>
          )}
        </p>
      )}
      {rows?.length ? (
        <SortableTable
          searchable
          label="Enriched gene sets"
          rows={rows}
          columns={COLUMNS}
          isSelected={(row) => row === chosen}
          onSelect={(row) => {
            setChosen(row);
            onModule(row.module);
          }}
        />
      ) : null}
      {chosen?.module === module && rows?.includes(chosen) && (
        <p className="names">
          {chosen.set}, in module {module}: {chosen.genes}
        </p>
      )}
    </>
  );
}
