import type { PanelProps } from "../extensions";
import { edgeName } from "../network/graph";
import { DOWN, NEUTRAL, UP } from "../ui/colors";
import { fixed } from "../ui/format";

const MOST_LISTED = 30;

export function EdgeList({ network, edges, onSelect }: PanelProps & { edges: number[] }) {
  return (
    <ul className="neighbours">
      {edges.slice(0, MOST_LISTED).map((edge) => {
        const weight = network.weight?.[edge];
        const background = weight === undefined ? NEUTRAL : weight < 0 ? DOWN : UP;
        return (
          <li key={edge}>
            <button onClick={() => onSelect({ edge })}>
              <i className="key" style={{ background }} />
              <span className="grows">{edgeName(network, edge)}</span>
              <span>{fixed(network.confidence[edge] ?? weight)}</span>
            </button>
          </li>
        );
      })}
      {edges.length > MOST_LISTED && <li className="faint">The table has the rest.</li>}
    </ul>
  );
}
