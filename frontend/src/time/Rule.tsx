import type { PanelProps } from "../extensions";
import { useSettled } from "../panels/useSettled";
import { percent } from "../ui/format";
import { Waiting } from "../ui/states";
import { useRules } from "./queries";

export function Rule({ source, network, least, gene }: PanelProps & { gene: number }) {
  const rules = useRules(source, useSettled(least));
  const [, rule, agreement] = rules.data?.rows.find(([id]) => id === network.genes[gene]) ?? [];
  return (
    <section aria-label="Boolean rule" className="stack tight">
      <h3>When {network.labels[gene]} is high at the next time point</h3>
      {!rules.data ? (
        <Waiting query={rules} />
      ) : rule ? (
        <p>
          <code>{rule}</code>{" "}
          <span className="faint">{percent(Number(agreement))} of the steps agree.</span>
        </p>
      ) : (
        <p className="faint">It has no rule: no lagged link into it is shown.</p>
      )}
    </section>
  );
}
