import type { Schemas } from "../api/client";
import { Findings } from "../ui/Findings";
import { count } from "../ui/format";
import { Facts } from "./Facts";

interface AboutRunProps {
  about: Schemas["About"];
  verdict: string;
  note?: string | null;
  credit?: string | null;
}

export function AboutRun({ about, verdict, note, credit }: AboutRunProps) {
  const settings = Object.entries({ ...about.options, ...about.plan, version: about.version })
    .filter(([, value]) => value !== null && String(value) !== "")
    .map(([key, value]): [string, string] => [
      key,
      Array.isArray(value) ? JSON.stringify(value) : String(value),
    ]);
  const confidence = about.meanings.confidence
    ? `Confidence is ${about.meanings.confidence.replace(/^./, (first) => first.toLowerCase())}`
    : "Confidence is the share of resampled data sets in which a link was found, not the probability that it is real.";
  return (
    <>
      <h2>About this network</h2>
      <p>
        {count(about.genes, "gene")} and {count(about.samples, "sample")}. Method: {about.method}.{" "}
        {about.reason}
      </p>
      <p>At the default threshold: {verdict}</p>
      <p>Click a gene or a link for its evidence.</p>
      {note && (
        <>
          <h3>Your notes</h3>
          <p className="note">{note}</p>
        </>
      )}
      <h3>How to read it</h3>
      <p className="faint">
        {about.plan.resamples
          ? `${confidence} Chance says whether unrelated genes would look like this. Neither shows that one gene causes another to change, and nor does an arrow.`
          : "This is one fit, so nothing says how firm its links are; run with resamples to learn that. An arrow does not show that one gene causes another to change."}
      </p>
      <h3>What was done to the data</h3>
      <Findings findings={about.findings} />
      <details>
        <summary>Settings</summary>
        <Facts rows={settings} />
      </details>
      {credit && <p className="faint">{credit}</p>}
    </>
  );
}
