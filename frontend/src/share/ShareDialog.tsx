import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { answer, api, byId, type Schemas } from "../api/client";
import { useServer } from "../api/queries";
import { Dialog } from "../ui/Dialog";
import { moment } from "../ui/format";
import { Problem } from "../ui/states";

interface ShareDialogProps {
  job: string;
  view: Schemas["View"];
  /** The address of the result as one HTML file. */
  fileUrl?: (withValues: boolean) => string;
  onClose: () => void;
}

export function ShareDialog({ job, view, onClose }: ShareDialogProps) {
  const localOnly = useServer().data?.local_only;
  const [withValues, setWithValues] = useState(false);
  const [copied, setCopied] = useState<string>();
  const links = useQuery({
    queryKey: ["shares", job],
    queryFn: () => answer(api.GET("/api/jobs/{id}/shares", byId(job))),
  });
  // Browsers offer no clipboard on plain HTTP from another machine; the link can be selected.
  const copy = (url: string) =>
    void navigator.clipboard?.writeText(url).then(
      () => setCopied(url),
      () => setCopied(undefined),
    );
  const create = useMutation({
    mutationFn: () =>
      answer(
        api.POST("/api/jobs/{id}/shares", {
          ...byId(job),
          body: { view, with_values: withValues },
        }),
      ),
    onSuccess: ({ url }) => {
      copy(url);
      return links.refetch();
    },
  });
  const revoke = useMutation({
    mutationFn: (id: string) => answer(api.DELETE("/api/shares/{id}", byId(id))),
    onSuccess: () => links.refetch(),
  });

  return (
    <Dialog title="Share this view" onClose={onClose}>
      <p>
        Anyone with the link can open this result as you see it now, and download its tables, until
        you revoke the link. They can change nothing, and see no other run.
      </p>
      {localOnly && (
        <p className="caution">
          This server can be reached only from this machine, so the link works only here. To let
          others in, start it with <code>--host 0.0.0.0</code>; or send them the downloaded table.
        </p>
      )}
      <label className="row">
        <input
          type="checkbox"
          checked={withValues}
          onChange={({ target }) => setWithValues(target.checked)}
        />
        Include the expression values and the sample sheet
      </label>
      <div className="row end">
        <button className="primary" disabled={create.isPending} onClick={() => create.mutate()}>
          Create and copy a link
        </button>
      </div>
      <Problem error={create.error ?? revoke.error ?? links.error} />
      {links.data?.map(({ id, url, created, with_values }) => (
        <div key={id}>
          <div className="row">
            <input
              readOnly
              className="grows"
              aria-label="Share link"
              value={url}
              onFocus={({ target }) => target.select()}
            />
            {isSecureContext && (
              <button onClick={() => copy(url)}>{copied === url ? "Copied" : "Copy"}</button>
            )}
            <button className="quiet" onClick={() => revoke.mutate(id)}>
              Revoke
            </button>
          </div>
          <small>
            {moment(created)}, {with_values ? "with" : "without"} the values
          </small>
        </div>
      ))}
    </Dialog>
  );
}
