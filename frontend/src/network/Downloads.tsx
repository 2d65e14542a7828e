import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Schemas } from "../api/client";
import { offline } from "../api/offline";
import { exportView, resultUrl, type Network } from "../api/results";
import { Methods } from "../panels/Methods";
import { Choice } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { save, toTsv } from "../ui/files";
import { count } from "../ui/format";
import { Problem } from "../ui/states";
import { toPdf } from "./figure/pdf";
import { toPng } from "./figure/png";
import { figureOf } from "./figure/shapes";
import { toSvg } from "./figure/svg";
import { NOUNS } from "./graph";
import type { Sheet } from "./NetworkCanvas";
import type { Controls } from "./useExplorer";

interface DownloadsProps extends Controls {
  credit?: string | null;
  sheets: Set<Sheet>;
  onClose: () => void;
}

type Format = Schemas["ExportIn"]["format"];

const FIGURES = { svg: toSvg, pdf: toPdf, png: toPng };
const TABLES: [Format, string][] = [
  ["tsv", "TSV"],
  ["xlsx", "Excel"],
  ["graphml", "GraphML"],
  ["cx2", "CX2"],
  ["cyjs", "Cytoscape JSON"],
  ["sif", "SIF"],
];

export function Downloads(props: DownloadsProps) {
  const { source, about, network, shown, least, view, credit, sheets, onClose } = props;
  const [extent, setExtent] = useState<"screen" | "whole">("screen");
  const [scope, setScope] = useState<"shown" | "all">("shown");
  const [withValues, setWithValues] = useState(false);
  const download = useMutation({
    mutationFn: async ([format, make]: [string, () => BlobPart | Promise<BlobPart>]) =>
      save(await make(), `network.${format}`),
  });
  const rows = scope === "shown" ? shown : undefined;
  const file = (format: Format) => () =>
    offline
      ? edgeTable(network, rows)
      : exportView(source, { format, rows, view, credit, with_values: withValues });
  const offer = (format: string, title: string, make: () => BlobPart | Promise<BlobPart>) => (
    <button key={format} onClick={() => download.mutate([format, make])}>
      {title}
    </button>
  );
  const noun = NOUNS[network.relation];

  return (
    <Dialog title="Download" onClose={onClose} wide>
      <div className="downloads" aria-busy={download.isPending}>
        <div className="stack">
          <section>
            <h3>Figure</h3>
            <Choice
              label="What the figure holds"
              titles={{ screen: "As on the screen", whole: "Whole picture, every label" }}
              value={extent}
              onChange={setExtent}
            />
            <div className="row">
              {Object.entries(FIGURES).map(([format, write]) =>
                offer(format, format.toUpperCase(), () =>
                  write(figureOf([...sheets], extent === "whole")),
                ),
              )}
            </div>
            <small>SVG and PDF are vectors with editable text. PNG is for print, at 600 dpi.</small>
          </section>
          <section>
            <h3>Table or network file</h3>
            <Choice
              label="What the file holds"
              titles={{
                shown: `The ${count(shown.length, noun)} shown`,
                all: `All ${(offline ? network.source.length : network.total).toLocaleString("en")}, however weak`,
              }}
              value={scope}
              onChange={setScope}
            />
            <div className="row">
              {TABLES.slice(0, offline ? 1 : undefined).map(([format, title]) =>
                offer(format, title, file(format)),
              )}
            </div>
            {!offline && (
              <small>
                For a spreadsheet take Excel, which keeps names such as MARCH1 as text. Cytoscape
                and NDEx open CX2 with this layout. SIF cannot hold confidence or weight.
              </small>
            )}
          </section>
          {!offline && (
            <section>
              <h3>For a collaborator</h3>
              <div className="row">
                {offer("html", "One HTML file", file("html"))}
                {about.with_values && (
                  <label className="row">
                    <input
                      type="checkbox"
                      checked={withValues}
                      onChange={({ target }) => setWithValues(target.checked)}
                    />
                    With the values and the sample sheet
                  </label>
                )}
              </div>
              <small>Opens on this view in any browser, with no server.</small>
            </section>
          )}
          {!offline && about.with_values && (
            <section>
              <h3>For programs</h3>
              <div className="row">
                <a className="button" href={resultUrl(source, "result.npz")} download>
                  Whole result (npz)
                </a>
                {about.offers.includes("model") && (
                  <a
                    className="button"
                    href={resultUrl(
                      source,
                      `model.bif${least === null ? "" : `?min_confidence=${least}`}`,
                    )}
                    download
                  >
                    Fitted model (BIF)
                  </a>
                )}
              </div>
            </section>
          )}
          <Problem error={download.error} />
        </div>
        <Methods source={source} about={about} least={least} />
      </div>
    </Dialog>
  );
}

function edgeTable(network: Network, rows = [...network.source.keys()]) {
  const { genes, source, target, confidence, direction, weight, chance, further } = network;
  const columns = { confidence, ...(weight && { direction, weight }), chance, ...further };
  return toTsv(
    ["source", "target", ...Object.keys(columns)],
    rows.map((row) => [
      genes[source[row]!],
      genes[target[row]!],
      ...Object.values(columns).map((column) => column[row]),
    ]),
  );
}
