import { useEffect, useState } from "react";
import type { PanelProps } from "../extensions";
import { ends } from "../network/graph";
import { useSettled } from "../panels/useSettled";
import { count, fixed } from "../ui/format";
import { Waiting } from "../ui/states";
import { useLoops } from "./queries";

const MOST_LOOPS = 200;

export function Loops({
  source,
  network,
  least,
  active,
  onHighlight,
}: PanelProps & { active: boolean }) {
  const loops = useLoops(source, useSettled(least), active);
  const [chosen, choose] = useState<string>();
  const rows = loops.data?.find((loop) => loop.rows.join() === chosen)?.rows;
  useEffect(() => {
    if (!active || !rows) return;
    onHighlight(rows);
    return () => onHighlight();
  }, [active, rows, onHighlight]);
  if (!loops.data) return <Waiting query={loops} />;
  const found = loops.data.length;
  return (
    <>
      <h2>
        {found === MOST_LOOPS ? `The shortest ${found} loops` : count(found, "feedback loop")}
      </h2>
      <p className="faint">
        {found
          ? "Choose one to see it in the picture. Negative feedback steadies a gene or makes it oscillate; positive feedback can make a switch. A loop is as confident as its weakest link."
          : "No directed links at this threshold lead back to where they began. Lower it to look for weaker loops."}
      </p>
      <ul className="neighbours" aria-label="Feedback loops">
        {loops.data.map(({ rows, feedback, confidence }) => {
          const key = rows.join();
          const genes = [...rows, rows[0]!].map((row) => network.labels[ends(network, row)[0]]);
          return (
            <li key={key}>
              <button
                aria-pressed={key === chosen}
                onClick={() => choose(key === chosen ? undefined : key)}
              >
                <span className="grows">{genes.join(" → ")}</span>
                <span className="faint">{feedback}</span>
                <span>{fixed(confidence)}</span>
              </button>
            </li>
          );
        })}
      </ul>
    </>
  );
}
