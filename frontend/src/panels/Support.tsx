import type { Network } from "../api/results";
import { percent, titled } from "../ui/format";
import "./support.css";

const PREFIX = "support_";
const LEAST_SUPPORT = 0.005;
const FIRM_SUPPORT = 0.5;
const TITLES: Record<string, string> = {
  bayes: "Bayesian network",
  regression: "Regression",
  correlation: "Correlation",
  dynamic: "Order in time",
  ode: "Rate of change",
  perturbation: "Perturbation",
};

/** Whether a column of the edge table is one method's part in a consensus. */
export const isSupport = (column: string) => column.startsWith(PREFIX);

interface SupportProps {
  network: Network;
  edge: number;
  meanings: Record<string, string>;
}

function members(network: Network, edge: number) {
  return Object.entries(network.further)
    .filter(([name]) => isSupport(name))
    .map(([name, cells]) => {
      const method = name.slice(PREFIX.length);
      return { name, title: TITLES[method] ?? titled(method), share: cells[edge] };
    });
}

/** One line for the top of the panel, since the bars are below the plot and out of sight. */
export function Supporters({ network, edge }: Omit<SupportProps, "meanings">) {
  const all = members(network, edge);
  if (!all.length) return null;
  const firm = all.filter(({ share }) => (share ?? 0) >= FIRM_SUPPORT).map(({ title }) => title);
  return (
    <p className="faint">
      {firm.length ? `Supported by: ${firm.join(", ")}.` : "No single method supports it firmly."}
    </p>
  );
}

export function Support({ network, edge, meanings }: SupportProps) {
  const all = members(network, edge);
  if (!all.length) return null;
  return (
    <section aria-label="Support from each method" className="support">
      <h3>Which methods support it?</h3>
      <small>Each bar is a method’s mean support, in the resamples with this link.</small>
      {all.map(({ name, title, share }) => {
        // A meaning is worded as a claim, so it stands only under a method that makes it.
        const silent = share == null || share < LEAST_SUPPORT;
        return (
          <div key={name}>
            <span>{title}</span>
            {silent ? (
              <span className="faint silent">{share == null ? "Not tested" : "No support"}</span>
            ) : (
              <>
                <progress aria-hidden value={share} />
                <b>{percent(share)}</b>
                <small>{meanings[name]}</small>
              </>
            )}
          </div>
        );
      })}
    </section>
  );
}
