import type { Schemas } from "../api/client";
import { Findings } from "../ui/Findings";
import { count } from "../ui/format";
import { Facts } from "./Facts";

export function AboutRun({ about, credit }: { about: Schemas["About"]; credit?: string | null }) {
  const settings = Object.entries({ ...about.options, ...about.plan, version: about.version })
    .filter(([, value]) => value !== null && String(value) !== "")
    .map(([key, value]): [string, string] => [
      key,
      Array.isArray(value) ? JSON.stringify(value) : String(value),
    ]);
  return (
    <>
      <h2>About this network</h2>
      <p>
        {count(about.genes, "gene")} and {count(about.samples, "sample")}. {about.reason} Click a
        gene or a link for its evidence.
      </p>
      <h3>How to read it</h3>
      <p className="faint">
        {about.plan.resamples
          ? "Confidence is the share of resampled data sets in which a link was found, not the probability that it is real. Chance says whether unrelated genes would look like this. Neither shows that one gene causes another to change, and nor does an arrow."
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
