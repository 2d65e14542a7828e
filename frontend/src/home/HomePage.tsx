import { Link } from "wouter";
import { answer, api, byId } from "../api/client";
import { useDatasets, useMe } from "../api/queries";
import { Header } from "../app/Header";
import { usage } from "../members/usage";
import { RunList } from "../run/RunList";
import { DeleteButton } from "../ui/DeleteButton";
import { DescribeButton } from "../ui/DescribeButton";
import { count, moment } from "../ui/format";
import { Waiting } from "../ui/states";
import { Account } from "./Account";
import "./home.css";
import { Uploader } from "./Uploader";

export function HomePage() {
  const datasets = useDatasets();
  const me = useMe().data;
  return (
    <>
      <Header>
        <Account />
      </Header>
      <main className="page narrow">
        <div className="welcome">
          <h1>From expression data to a gene network</h1>
          <p>
            Every link comes with its confidence, and with how often chance alone would give it.
          </p>
        </div>
        <Uploader />
        <div className="row apart">
          <h2>Your data sets</h2>
          {me && !me.is_owner && <span className="faint">{usage(me)}</span>}
        </div>
        {!datasets.data && <Waiting query={datasets} />}
        {datasets.data?.length === 0 && (
          <p className="faint">None yet. Data sets and their runs will be listed here.</p>
        )}
        {datasets.data?.map((dataset) => (
          <section key={dataset.id} className="card" aria-label={dataset.name}>
            <div className="row apart">
              <div>
                <h3>
                  <Link href={`/datasets/${dataset.id}`}>{dataset.name}</Link>
                </h3>
                <span className="faint">
                  {count(dataset.genes, "row")} × {count(dataset.samples, "sample")} ·{" "}
                  {moment(dataset.created)}
                </span>
              </div>
              <div className="actions">
                <DescribeButton
                  what={dataset.name}
                  name={dataset.name}
                  note={dataset.note}
                  onSave={(body) =>
                    answer(api.PATCH("/api/datasets/{id}", { ...byId(dataset.id), body }))
                  }
                />
                <DeleteButton
                  what={dataset.name}
                  consequence="Its runs and their share links go with it."
                  onDelete={() => answer(api.DELETE("/api/datasets/{id}", byId(dataset.id)))}
                />
              </div>
            </div>
            {dataset.note && <p className="note">{dataset.note}</p>}
            <RunList dataset={dataset.id} />
          </section>
        ))}
      </main>
    </>
  );
}
