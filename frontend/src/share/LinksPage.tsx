import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { answer, api } from "../api/client";
import { runTitle, useDatasets, useJobs } from "../api/queries";
import { Header } from "../app/Header";
import { Waiting } from "../ui/states";
import { LinkRow } from "./LinkRow";

export function LinksPage() {
  const links = useQuery({ queryKey: ["shares"], queryFn: () => answer(api.GET("/api/shares")) });
  const datasets = useDatasets().data;
  const shared = useJobs().data?.filter(({ id }) => links.data?.some(({ job }) => job === id));
  return (
    <>
      <Header trail="Share links" />
      <main className="page narrow">
        <h1>Share links</h1>
        <p>Anyone who has one of these can open that result. A revoked link stops at once.</p>
        {!links.data && <Waiting query={links} />}
        {links.data?.length === 0 && (
          <p className="faint">None. To make one, open a run and choose Share.</p>
        )}
        {shared?.map((job) => (
          <section key={job.id} className="card">
            <h2>
              <Link href={`/runs/${job.id}`}>{runTitle(job)}</Link>{" "}
              <span className="faint">
                · {datasets?.find(({ id }) => id === job.dataset)?.name}
              </span>
            </h2>
            {links.data?.map(
              (link) => link.job === job.id && <LinkRow key={link.id} link={link} />,
            )}
          </section>
        ))}
      </main>
    </>
  );
}
