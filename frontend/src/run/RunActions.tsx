import { Link, useLocation } from "wouter";
import { answer, api, byId } from "../api/client";
import { runTitle, type Job } from "../api/queries";
import { DeleteButton } from "../ui/DeleteButton";
import { DescribeButton } from "../ui/DescribeButton";

export function RunActions({ job }: { job: Job }) {
  const [location, navigate] = useLocation();
  const remove = async () => {
    await answer(api.DELETE("/api/jobs/{id}", byId(job.id)));
    if (location === `/runs/${job.id}`) navigate(`/datasets/${job.dataset}`, { replace: true });
  };
  return (
    <div className="actions">
      <Link
        href={`/datasets/${job.dataset}?from=${job.id}`}
        className="button quiet"
        title="Run again with changed settings"
      >
        Run again…
      </Link>
      <DescribeButton
        what="this run"
        name={job.name ?? ""}
        note={job.note}
        unnamed={runTitle({ ...job, name: null })}
        onSave={(body) => answer(api.PATCH("/api/jobs/{id}", { ...byId(job.id), body }))}
      />
      <DeleteButton
        what="this run"
        consequence="Its share links will stop working."
        onDelete={remove}
      />
    </div>
  );
}
