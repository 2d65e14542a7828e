import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { answer, api, upload, type Schemas } from "../api/client";
import { Dialog } from "../ui/Dialog";
import { FileButton } from "../ui/FileButton";
import { count } from "../ui/format";
import { Problem } from "../ui/states";
import { SampleGrid } from "./SampleGrid";

const KINDS = {
  samples: [
    "Sample sheet",
    "Which samples to use, their time, condition and batch, and any gene perturbed.",
  ],
  annotation: ["Annotation", "Gene symbols or positions for probes or identifiers."],
  genes: ["Gene list", "The genes to analyse, in place of the most variable."],
  regulators: ["Regulator list", "The only genes that may be sources."],
  genotypes: ["Genotypes", "Markers in rows, or a VCF. They show direction and feedback."],
  eqtl: ["eQTL table", "Which marker acts on which gene."],
  markers: [
    "Marker positions",
    "With gene positions in the annotation, they replace the eQTL table.",
  ],
} as const;
type Kind = keyof typeof KINDS;

const TYPED: Kind[] = ["samples", "genes", "regulators"];
const WITH_GENOTYPES: Kind[] = ["eqtl", "markers"];
const inSentence = (kind: Kind) => KINDS[kind][0].replace(/^./, (first) => first.toLowerCase());

export function Companions({ dataset, preview }: { dataset: string; preview: Schemas["Preview"] }) {
  const client = useQueryClient();
  const [editing, setEditing] = useState<Kind>();
  const change = useMutation({
    mutationFn: ({ kind, file }: { kind: Kind; file?: File }) =>
      file
        ? upload<Schemas["DatasetOut"]>(`/api/datasets/${dataset}/companions`, { [kind]: file })
        : answer(
            api.DELETE("/api/datasets/{id}/companions/{kind}", {
              params: { path: { id: dataset, kind } },
            }),
          ),
    onSuccess: (changed) => {
      client.setQueryData(["datasets", dataset], changed);
      setEditing(undefined);
    },
  });
  const saveText = (kind: Kind, text: string) =>
    change.mutate({ kind, file: new File([text], `Your ${inSentence(kind)}`) });

  return (
    <section className="card" aria-busy={change.isPending}>
      <h2>Add what you know</h2>
      {(Object.keys(KINDS) as Kind[]).map((kind) => {
        const [title, purpose] = KINDS[kind];
        const rows = preview.companions[kind];
        const waits = WITH_GENOTYPES.includes(kind) && !("genotypes" in preview.companions);
        if (waits && rows === undefined) return null;
        return (
          <div key={kind} role="group" aria-label={title} className="companion">
            <b>{title}</b>
            {rows !== undefined && (
              <span className="badge">{count(rows, kind === "genotypes" ? "marker" : "row")}</span>
            )}
            <p className="faint">{purpose}</p>
            <div className="row">
              <FileButton
                label={`Upload the ${inSentence(kind)}`}
                onFile={(file) => change.mutate({ kind, file })}
              >
                Upload
              </FileButton>
              {TYPED.includes(kind) && (
                <button onClick={() => setEditing(kind)}>
                  {kind === "samples" ? "Edit" : "Paste"}
                </button>
              )}
              {rows !== undefined && (
                <button className="quiet" onClick={() => change.mutate({ kind })}>
                  Remove
                </button>
              )}
            </div>
            {!editing && change.variables?.kind === kind && <Problem error={change.error} />}
          </div>
        );
      })}
      {editing && (
        <Dialog
          title={KINDS[editing][0]}
          wide={editing === "samples"}
          onClose={() => setEditing(undefined)}
        >
          {editing === "samples" ? (
            <SampleGrid
              sheet={preview.sample_sheet}
              included={preview.sample_included}
              onSave={(text) => saveText(editing, text)}
            />
          ) : (
            <PasteBox onSave={(text) => saveText(editing, text)} />
          )}
          {change.variables?.kind === editing && <Problem error={change.error} />}
        </Dialog>
      )}
    </section>
  );
}

function PasteBox({ onSave }: { onSave: (text: string) => void }) {
  const [text, setText] = useState("");
  return (
    <>
      <textarea
        rows={10}
        aria-label="Gene names"
        placeholder="Identifiers or symbols: one on each line, or separated by commas"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <div className="row end">
        <button className="primary" onClick={() => onSave(text)}>
          Use these genes
        </button>
      </div>
    </>
  );
}
