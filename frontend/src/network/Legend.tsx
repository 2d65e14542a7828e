import { MARK, markShapes } from "./figure/shapes";
import { svgShape } from "./figure/svg";
import type { LegendEntry } from "./marks";

/** Its marks are those of the exported figures. */
export function Legend({ entries }: { entries: LegendEntry[] }) {
  return (
    <ul className="legend" aria-label="Legend">
      {entries.map((entry, index) => (
        <li key={index}>
          <svg
            {...MARK}
            aria-hidden
            dangerouslySetInnerHTML={{ __html: markShapes(entry).map(svgShape).join("") }}
          />
          {entry.text}
        </li>
      ))}
    </ul>
  );
}
