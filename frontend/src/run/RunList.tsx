import { Link } from "wouter";
import { answer, api, byId } from "../api/client";
import { isActive, useJobs } from "../api/queries";
import { DeleteButton } from "../ui/DeleteButton";
import { moment, percent } from "../ui/format";

export function RunList({ dataset }: { dataset: string }) {
  const jobs = useJobs().data?.filter((job) => job.dataset === dataset);
  if (!jobs?.length) return null;
  return (
    <ul className="runs" aria-label="Runs">
      {jobs.map((job) => (
        <li key={job.id} className="row apart">
          <div>
            <Link href={`/runs/${job.id}`}>Run of {moment(job.created)}</Link>
            {job.state !== "done" && (
              <span className="badge">{isActive(job) ? percent(job.progress) : job.state}</span>
            )}
            <p className="faint">
              {job.summary ?? job.error}{" "}
              {Object.entries(job.options)
                .map(([key, value]) => `${key} = ${String(value)}`)
                .join("; ")}
            </p>
          </div>
          <DeleteButton
            what="this run"
            consequence="Its share links will stop working."
            onDelete={() => answer(api.DELETE("/api/jobs/{id}", byId(job.id)))}
          />
        </li>
      ))}
    </ul>
  );
}
