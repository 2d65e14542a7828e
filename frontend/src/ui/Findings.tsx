import type { Schemas } from "../api/client";

export function Findings({ findings }: { findings: Schemas["Finding"][] }) {
  return (
    <ul className="findings">
      {findings.map(({ level, text, names }, index) => (
        <li key={index} className={level}>
          {level === "warning" && <span className="unseen">Warning: </span>}
          {text}{" "}
          {names.length > 6 ? (
            <details>
              <summary>Show the list</summary>
              <p className="names">{names.join(", ")}</p>
            </details>
          ) : (
            <span className="names">{names.join(", ")}</span>
          )}
        </li>
      ))}
    </ul>
  );
}
