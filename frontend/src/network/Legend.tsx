import type { ReactNode } from "react";
import type { Network } from "../api/results";
import { DOWN, NEUTRAL, UP } from "../ui/colors";

export function Legend({ network, predicted }: { network: Network; predicted?: boolean }) {
  const line = (color: string, dash?: string) => (
    <path d="M1 6h22" stroke={color} strokeWidth={3} strokeDasharray={dash} />
  );
  const dot = (color: string) => <circle cx={12} cy={6} r={6} fill={color} />;
  const arrow = <path d="M1 5h14V1l9 5-9 5V7H1z" fill={NEUTRAL} />;
  const wedge = <path d="M1 5.7 23 3v6L1 6.3z" fill={NEUTRAL} />;
  const links = network.relation === "links";
  const entries: [boolean, ReactNode, string][] = [
    [links, line(UP), "Rise together"],
    [links, line(DOWN), "One rises as the other falls"],
    [links, arrow, "Direction decided"],
    [network.relation === "markov", line(NEUTRAL), "Linked, or sharing a target"],
    [network.relation === "order", arrow, "Comes before, by a directed path"],
    [network.resamples > 0 || links, wedge, network.resamples ? "Confidence" : "Strength"],
    [network.required.length > 0, line(NEUTRAL, "5 3"), "Required by you"],
    [Boolean(predicted), dot(UP), "Predicted to rise"],
    [Boolean(predicted), dot(DOWN), "Predicted to fall"],
  ];
  return (
    <ul className="legend" aria-label="Legend">
      {entries
        .filter(([applies]) => applies)
        .map(([, mark, text]) => (
          <li key={text}>
            <svg width={24} height={12} aria-hidden>
              {mark}
            </svg>
            {text}
          </li>
        ))}
    </ul>
  );
}
