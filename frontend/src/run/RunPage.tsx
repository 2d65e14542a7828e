import { Link } from "wouter";
import { isActive, runTitle, useDataset, type Job } from "../api/queries";
import { Header } from "../app/Header";
import { Result } from "../network/Result";
import { Notice, Waiting } from "../ui/states";
import "./run.css";
import { RunActions } from "./RunActions";
import { Running } from "./Running";
import { useJob } from "./useJob";

export function RunPage({ id }: { id: string }) {
  const { job, connected } = useJob(id);
  if (job.data) return <Run job={job.data} connected={connected} />;
  return (
    <>
      <Header />
      <Waiting query={job} />
    </>
  );
}

function Run({ job, connected }: { job: Job; connected: boolean }) {
  const dataset = useDataset(job.dataset).data;
  const dataPage = `/datasets/${job.dataset}`;
  const trail = (
    <>
      <Link href={dataPage}>{dataset?.name}</Link>
      <span className="faint" title={job.note || undefined}>
        {" "}
        / {runTitle(job)}
      </span>
    </>
  );
  if (job.state === "done") {
    return (
      <Result
        source={{ scope: "jobs", id: job.id }}
        trail={trail}
        actions={<RunActions job={job} />}
        note={job.note}
        credit={dataset?.credit}
      />
    );
  }
  return (
    <>
      <Header trail={trail}>
        <RunActions job={job} />
      </Header>
      {isActive(job) ? (
        <Running job={job} connected={connected} />
      ) : (
        <Notice title={job.state === "failed" ? "The run failed" : "The run was cancelled"}>
          <p>{job.error ?? "Your data set is as it was."}</p>
          <Link href={dataPage} className="button primary">
            Back to the data set
          </Link>
        </Notice>
      )}
    </>
  );
}
