import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation } from "wouter";
import { answer, api, upload, type Schemas } from "../api/client";
import { useMe, useServer } from "../api/queries";
import { FileButton } from "../ui/FileButton";
import { percent } from "../ui/format";
import { Problem } from "../ui/states";

type Dataset = Schemas["DatasetOut"];
type Wish = { file: File; orientation?: string } | { example: string };

export function Uploader() {
  const server = useServer().data!;
  const me = useMe().data;
  const [, navigate] = useLocation();
  const [sent, setSent] = useState(0);
  const [hovering, setHovering] = useState(false);
  const limit = `${server.max_upload_bytes / 1e9} GB`;
  const add = useMutation({
    mutationFn: async (wish: Wish) => {
      setSent("example" in wish ? 1 : 0);
      if ("example" in wish) {
        return answer(api.POST("/api/examples/{key}", { params: { path: { key: wish.example } } }));
      }
      if (wish.file.size > server.max_upload_bytes) {
        throw new Error(
          `${wish.file.name} is larger than the limit of ${limit}. Keep only the genes and samples that you need.`,
        );
      }
      if (me?.max_bytes != null && me.stored_bytes + wish.file.size > me.max_bytes) {
        throw new Error(
          `${wish.file.name} does not fit in your storage. Delete data sets or runs, or ask the server’s owner for a higher limit.`,
        );
      }
      return upload<Dataset>("/api/datasets", wish, setSent);
    },
    onSuccess: (dataset) => navigate(`/datasets/${dataset.id}`),
  });
  const refused = add.variables && "file" in add.variables ? add.variables.file : undefined;
  const otherWay = add.error?.message.match(/"orientation" to (genes-in-\w+)/)?.[1];

  return (
    <>
      <div
        className={hovering ? "drop hovering" : "drop"}
        onDragOver={(event) => {
          event.preventDefault();
          setHovering(true);
        }}
        onDragLeave={() => setHovering(false)}
        onDrop={(event) => {
          event.preventDefault();
          setHovering(false);
          const file = event.dataTransfer.files[0];
          if (file && !add.isPending) add.mutate({ file });
        }}
      >
        {add.isPending ? (
          <>
            <h2 role="status">{sent < 1 ? `Uploading: ${percent(sent)}` : "Reading the file…"}</h2>
            <progress aria-label="Upload" value={sent < 1 ? sent : undefined} />
          </>
        ) : (
          <>
            <h2>Drop an expression matrix here</h2>
            <FileButton primary label="Choose a file" onFile={(file) => add.mutate({ file })} />
            <p className="faint">
              TSV, CSV, Excel, GEO, GCT, PCL, CDT, featureCounts or h5ad; plain or gzipped, up to{" "}
              {limit}.<br />
              Counts, intensities and logs are all welcome. The data stays on this server.
            </p>
          </>
        )}
      </div>
      <Problem error={add.error}>
        {refused && otherWay && (
          <button onClick={() => add.mutate({ file: refused, orientation: otherWay })}>
            Swap rows and columns
          </button>
        )}
      </Problem>
      {server.examples.map(({ key, title, description, credit }) => (
        <div key={key} className="card row apart">
          <div>
            <h3>Example: {title}</h3>
            <span className="faint">
              {description}. {credit}
            </span>
          </div>
          <button disabled={add.isPending} onClick={() => add.mutate({ example: key })}>
            Open the example
          </button>
        </div>
      ))}
    </>
  );
}
