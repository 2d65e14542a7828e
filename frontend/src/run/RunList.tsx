import { Link } from "wouter";
import { runTitle, useJobs } from "../api/queries";
import { moment, percent } from "../ui/format";
import { RunActions } from "./RunActions";

export function RunList({ dataset }: { dataset: string }) {
  const jobs = useJobs().data?.filter((job) => job.dataset === dataset);
  if (!jobs?.length) return null;
  return (
    <ul className="runs" aria-label="Runs">
      {jobs.map((job) => (
        <li key={job.id}>
          <div className="row apart">
            <div>
              <Link href={`/runs/${job.id}`}>{runTitle(job)}</Link>
              {job.name && <span className="faint"> · {moment(job.created)}</span>}
              {job.state !== "done" && (
                <span className="badge">
                  {job.state === "running" ? percent(job.progress) : job.state}
                </span>
              )}
            </div>
            <RunActions job={job} />
          </div>
          {job.note && <p className="note">{job.note}</p>}
          <p className="faint">
            {job.summary ?? job.error}{" "}
            {Object.entries({
              ...(job.method !== "auto" && { method: job.method }),
              ...job.options,
            })
              .map(([key, value]) => `${key} = ${String(value)}`)
              .join("; ")}
          </p>
        </li>
      ))}
    </ul>
  );
}
