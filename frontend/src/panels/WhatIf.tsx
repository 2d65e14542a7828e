import { useQuery } from "@tanstack/react-query";
import { useEffect, useId, useState } from "react";
import { answer, api, byId, type Schemas } from "../api/client";
import { useParameters, type Source } from "../api/results";
import type { PanelProps } from "../extensions";
import { GeneSearch } from "../network/GeneSearch";
import { placesOf } from "../network/graph";
import { diverging } from "../ui/colors";
import { figures, fixed } from "../ui/format";
import { numeric, type Column } from "../ui/SortableTable";
import { Problem } from "../ui/states";
import { GeneTable } from "./GeneTable";
import { useSettled } from "./useSettled";

interface Supposition {
  gene: number;
  verb: "set" | "observe";
  value: string;
}

/** A change of this many standard deviations gets the full colour. */
const FULL_COLOUR = 1.5;

const CHANGES: Column<Schemas["Change"]>[] = [
  numeric("Usual", (row) => row.before),
  numeric("Then", (row) => row.after),
  numeric("Change", (row) => row.change),
];

export function WhatIf(props: PanelProps) {
  const { source, network, selection, onSelect, onFills } = props;
  const [suppositions, setSuppositions] = useState<Supposition[]>([]);
  const least = useSettled(props.least);
  const asked = useSettled(suppositions).filter(({ value }) => value.trim());
  const values = (verb: Supposition["verb"]) =>
    Object.fromEntries(
      asked.filter((s) => s.verb === verb).map((s) => [network.genes[s.gene]!, s.value]),
    );
  const body = { observe: values("observe"), set: values("set"), min_confidence: least };
  const changes = useQuery({
    queryKey: ["what-if", source.id, body],
    queryFn: () =>
      answer(api.POST(`/api/${source.scope}/{id}/what-if`, { ...byId(source.id), body })),
    enabled: asked.length > 0,
  });
  const joint = { values: body.observe, min_confidence: least };
  const probability = useQuery({
    queryKey: ["probability", source.id, joint],
    queryFn: () =>
      answer(
        api.POST(`/api/${source.scope}/{id}/probability`, { ...byId(source.id), body: joint }),
      ),
    enabled: asked.length > 0 && asked.every(({ verb }) => verb === "observe"),
  });
  const places = placesOf(network);
  useEffect(() => {
    const colour = ({ gene, change }: Schemas["Change"]) =>
      [places.get(gene)!, diverging(change / FULL_COLOUR)] as const;
    onFills(
      changes.data &&
        new Map(changes.data.filter(({ change }) => Math.abs(change) >= 0.05).map(colour)),
    );
  }, [changes.data, onFills, places]);
  const add = (gene: number) => {
    setSuppositions([
      ...suppositions.filter((s) => s.gene !== gene),
      { gene, verb: "set", value: "" },
    ]);
    onSelect({ gene });
  };
  const picked =
    selection.gene !== undefined && !suppositions.some(({ gene }) => gene === selection.gene);
  const error = changes.data?.[0]?.error;

  return (
    <>
      <p className="faint">
        <b>Set</b> a gene as an experiment would, or <b>observe</b> it. The prediction comes from a
        model fitted to the links shown; where a link has no arrow, its direction is a guess.
      </p>
      <GeneSearch network={network} label="Add a gene" onFind={add} />
      {picked && (
        <button onClick={() => add(selection.gene!)}>Add {network.labels[selection.gene!]}</button>
      )}
      {suppositions.map((supposition, index) => (
        <SuppositionRow
          key={supposition.gene}
          source={source}
          id={network.genes[supposition.gene]!}
          label={network.labels[supposition.gene]!}
          least={least}
          supposition={supposition}
          onChange={(next) =>
            setSuppositions(suppositions.toSpliced(index, 1, ...(next ? [next] : [])))
          }
        />
      ))}
      <Problem error={changes.error} />
      {probability.isEnabled && probability.data && (
        <p>
          The {probability.data.kind} of these values together is{" "}
          <b>{figures(probability.data.value)}</b>
          {probability.data.error > 0 && ` ± ${figures(probability.data.error)}`}.
        </p>
      )}
      {changes.data && (
        <>
          <p className="faint">
            Changes are in standard deviations
            {error ? `, sampled to within about ${fixed(error)}` : ""}.
          </p>
          <GeneTable {...props} label="Predicted changes" rows={changes.data} columns={CHANGES} />
        </>
      )}
    </>
  );
}

interface SuppositionRowProps {
  source: Source;
  id: string;
  label: string;
  least: number | null;
  supposition: Supposition;
  onChange: (next?: Supposition) => void;
}

function SuppositionRow({ source, id, label, least, supposition, onChange }: SuppositionRowProps) {
  const list = useId();
  const states = useParameters(source, id, least).data?.states ?? [];
  return (
    <div className="supposition">
      <select
        aria-label={`How ${label} gets its value`}
        value={supposition.verb}
        onChange={({ target }) =>
          onChange({ ...supposition, verb: target.value as Supposition["verb"] })
        }
      >
        <option value="set">Set</option>
        <option value="observe">Observe</option>
      </select>
      <b>{label}</b>
      <input
        list={list}
        aria-label={`Value of ${label}`}
        placeholder={states.join(", ")}
        value={supposition.value}
        onChange={({ target }) => onChange({ ...supposition, value: target.value })}
      />
      <datalist id={list}>
        {states.map((state) => (
          <option key={state}>{state}</option>
        ))}
      </datalist>
      <button className="quiet" aria-label={`Remove ${label}`} onClick={() => onChange()}>
        ✕
      </button>
    </div>
  );
}
