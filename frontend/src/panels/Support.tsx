import type { Network } from "../api/results";
import { percent, titled } from "../ui/format";
import "./support.css";

const PREFIX = "support_";
const TITLES: Record<string, string> = {
  bayes: "Bayesian network",
  regression: "Regression",
  correlation: "Co-expression",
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

export function Support({ network, edge, meanings }: SupportProps) {
  const columns = Object.entries(network.further).filter(([name]) => isSupport(name));
  if (!columns.length) return null;
  return (
    <section aria-label="Support from each method" className="support">
      <h3>Which methods support it?</h3>
      <small>
        Each bar is how far the sentence under it holds, in the resamples with this link.
      </small>
      {columns.map(([name, cells]) => {
        const method = name.slice(PREFIX.length);
        const title = TITLES[method] ?? titled(method);
        const share = cells[edge];
        return (
          <div key={name}>
            <span>{title}</span>
            {share == null ? (
              <span className="faint untested">Not tested</span>
            ) : (
              <>
                <progress aria-hidden value={share} />
                <b>{percent(share)}</b>
              </>
            )}
            <small>{meanings[name]}</small>
          </div>
        );
      })}
    </section>
  );
}
