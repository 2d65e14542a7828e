import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useLocation } from "wouter";
import { answer, api, byId, type Schemas } from "../api/client";
import { useDataset, useServer } from "../api/queries";
import { Header } from "../app/Header";
import { RunList } from "../run/RunList";
import { Findings } from "../ui/Findings";
import { count, duration } from "../ui/format";
import { Problem, Waiting } from "../ui/states";
import { Companions } from "./Companions";
import "./data.css";
import { Pictures } from "./Pictures";
import { SettingsForm } from "./SettingsForm";
import { TimesCard } from "./TimesCard";
import { useRunAgain, useSettings } from "./useSettings";
import { WhatWasRead } from "./WhatWasRead";

const isOnTimes = ({ topic }: Schemas["Finding"]) => topic === "times";

export function DataPage({ id }: { id: string }) {
  const dataset = useDataset(id);
  const restoring = useRunAgain(id);
  return (
    <>
      <Header trail={dataset.data?.name} />
      {dataset.data && !restoring ? (
        <Preparation dataset={dataset.data} />
      ) : (
        <Waiting query={dataset} />
      )}
    </>
  );
}

function Preparation({ dataset }: { dataset: Schemas["DatasetOut"] }) {
  const { settings, change, replace } = useSettings(dataset.id);
  const [, navigate] = useLocation();
  const methods = useServer().data!.settings.filter(({ purpose }) => purpose);
  const { method = "auto", ...options } = settings;
  const body = { method, options };
  const preview = useQuery({
    queryKey: ["preview", dataset.id, dataset.revision, settings],
    queryFn: () => answer(api.POST("/api/datasets/{id}/preview", { ...byId(dataset.id), body })),
    placeholderData: keepPreviousData,
  });
  const run = useMutation({
    mutationFn: () => answer(api.POST("/api/jobs", { body: { ...body, dataset: dataset.id } })),
    onSuccess: (job) => navigate(`/runs/${job.id}`),
  });
  if (!preview.data) return <Waiting query={preview} />;
  const { planned, problem } = preview.data;
  const changed = Object.entries(options).map(([key, value]) => `${key} = ${value}`);
  const usual = planned?.method ?? "consensus";
  const chosen = methods.find(({ key }) => key === (method === "auto" ? usual : method));
  const choose = (next: string) => {
    const keys = (groups: typeof methods) => groups.flatMap((g) => g.settings.map((s) => s.key));
    const kept = keys(methods.filter(({ key }) => key === next));
    const dropped = keys(methods).filter((key) => !kept.includes(key));
    const cleared = Object.fromEntries(dropped.map((key) => [key, ""]));
    replace({ ...settings, ...cleared, method: next === "auto" ? "" : next });
  };

  return (
    <main className="page data" aria-busy={preview.isFetching}>
      <div className="stack">
        <div>
          <h1>{dataset.name}</h1>
          {dataset.credit && <p className="faint">{dataset.credit}</p>}
        </div>
        <WhatWasRead preview={preview.data} onChange={change} />
        {planned && (
          <TimesCard times={planned.times} findings={planned.findings.filter(isOnTimes)} />
        )}
        <section className="card">
          <h2>How it is prepared</h2>
          {planned && <Findings findings={planned.findings.filter((one) => !isOnTimes(one))} />}
          <SettingsForm
            title="Change the preparation"
            groups={["prepare"]}
            settings={settings}
            onChange={change}
          />
        </section>
        {planned && (
          <Pictures
            overview={planned.overview}
            adjusted={
              planned.findings.find(({ topic, level }) => topic === "adjust" && level === "note")
                ?.text
            }
            onAdjust={(by) => change("adjust", by)}
          />
        )}
      </div>
      <aside className="stack">
        <section className="card">
          <h2>Infer the network</h2>
          <label className="method">
            Method
            <select value={method} onChange={({ target }) => choose(target.value)}>
              <option value="auto">Automatic (recommended)</option>
              {methods.map(({ key, title }) => (
                <option key={key} value={key}>
                  {title}
                </option>
              ))}
            </select>
          </label>
          {method !== "auto" && <p className="faint">{chosen?.purpose}</p>}
          {method === "auto" && planned && (
            <p className="faint">
              Chosen for your data: <b>{chosen?.title}</b>. {planned.reason}
            </p>
          )}
          {planned && (
            <p>
              A network of {count(planned.genes, "gene")} from {count(planned.samples, "sample")}
              {planned.plan.resamples > 0 && `, learned ${count(planned.plan.resamples, "time")}`}
              {planned.plan.shuffles > 0 && " and checked against shuffled data"}. It should take
              about <b>{duration(planned.seconds + 1)}</b>.
            </p>
          )}
          <Problem error={problem ? new Error(problem) : run.error} />
          <button
            className="primary large"
            disabled={run.isPending || (!planned && !preview.isFetching)}
            onClick={() => run.mutate()}
          >
            Run
          </button>
          {changed.length > 0 && (
            <p className="faint">
              Changed: {changed.join("; ")}.{" "}
              <button className="link" onClick={() => replace({})}>
                Restore the defaults
              </button>
            </p>
          )}
          <SettingsForm
            title="Change the method’s settings"
            groups={[chosen?.key ?? "consensus", "resample"]}
            settings={settings}
            settled={planned ? { ...planned.options, ...planned.plan } : undefined}
            onChange={change}
          />
          <RunList dataset={dataset.id} />
        </section>
        <Companions dataset={dataset.id} preview={preview.data} />
      </aside>
    </main>
  );
}
