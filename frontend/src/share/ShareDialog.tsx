import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { answer, api, byId, type Schemas } from "../api/client";
import { useServer } from "../api/queries";
import { Dialog } from "../ui/Dialog";
import { Problem } from "../ui/states";
import { LinkRow } from "./LinkRow";

const DAY = 24 * 3600;
const LIFETIMES = [
  ["never", 0],
  ["after a day", DAY],
  ["after a week", 7 * DAY],
  ["after 30 days", 30 * DAY],
  ["after a year", 365 * DAY],
] as const;

interface ShareDialogProps {
  job: string;
  view: Schemas["View"];
  /** The address of the result as one HTML file. */
  fileUrl?: (withValues: boolean) => string;
  onClose: () => void;
}

export function ShareDialog({ job, view, fileUrl, onClose }: ShareDialogProps) {
  const localOnly = useServer().data?.local_only;
  const [withValues, setWithValues] = useState(false);
  const [seconds, setSeconds] = useState(0);
  const links = useQuery({
    queryKey: ["shares", job],
    queryFn: () => answer(api.GET("/api/jobs/{id}/shares", byId(job))),
  });
  const create = useMutation({
    mutationFn: async () => {
      const body = { view, with_values: withValues, expires_in: seconds || null };
      const { url } = await answer(api.POST("/api/jobs/{id}/shares", { ...byId(job), body }));
      const copied = await navigator.clipboard?.writeText(url).then(
        () => true,
        () => false,
      );
      await links.refetch();
      return copied;
    },
  });

  return (
    <Dialog title="Share this view" onClose={onClose}>
      <p>
        Anyone with the link can open this result as you see it now, and download its tables, until
        it expires or you revoke it. They can change nothing, and see no other run.
      </p>
      {localOnly && (
        <p className="caution">
          This server can be reached only from this machine, so a link works only here. Send one
          HTML file instead, which opens anywhere; or start the server with{" "}
          <code>--host 0.0.0.0</code>. Behind a proxy or in a container, set{" "}
          <code>GENEWIRE_PUBLIC_URL</code> to the address that others use.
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
      <label className="row">
        The link expires
        <select value={seconds} onChange={({ target }) => setSeconds(Number(target.value))}>
          {LIFETIMES.map(([label, value]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <div className="row end">
        <span role="status" className="faint">
          {create.data && "Copied"}
        </span>
        {localOnly && fileUrl && (
          <a className="button primary" href={fileUrl(withValues)} download>
            Download one HTML file
          </a>
        )}
        <button
          className={localOnly && fileUrl ? "" : "primary"}
          disabled={create.isPending}
          onClick={() => create.mutate()}
        >
          Create and copy a link
        </button>
      </div>
      <Problem error={create.error ?? links.error} />
      {links.data?.map((link) => (
        <LinkRow key={link.id} link={link} />
      ))}
    </Dialog>
  );
}
