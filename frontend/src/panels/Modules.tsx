import { useMemo, useState } from "react";
import { offline } from "../api/offline";
import { resultUrl, useModules } from "../api/results";
import { degrees, shownEdges } from "../network/graph";
import type { Controls } from "../network/useExplorer";
import { moduleColor } from "../network/useLooks";
import { count, fixed } from "../ui/format";
import { Waiting } from "../ui/states";
import { Enrichment } from "./Enrichment";
import { ModuleHeatMap } from "./ModuleHeatMap";
import { useSettled } from "./useSettled";

const MOST_LISTED = 200;

export function Modules({ active, ...props }: Controls & { active: boolean }) {
  const { source, about, links, view, change, reshape } = props;
  const least = useSettled(props.least);
  const query = useModules(source, least, active);
  const { data } = query;
  const modules = useMemo(() => {
    const degree = degrees(links, shownEdges(links, data?.threshold ?? null));
    const members: number[][] = [];
    data?.numbers.forEach((module, gene) => module && (members[module - 1] ??= []).push(gene));
    return members.map((genes) => genes.sort((a, b) => degree[b]! - degree[a]!));
  }, [links, data]);
  const [wished, setWished] = useState(1);
  if (!data) return <Waiting query={query} />;
  if (!modules.length) return <p>No three genes are linked together at this threshold.</p>;
  const chosen = Math.min(wished, modules.length);
  const genes = modules[chosen - 1]!;
  const ids = genes.map((gene) => links.genes[gene]!);
  const table = `tables/modules.xlsx${least === null ? "" : `?min_confidence=${least}`}`;
  return (
    <>
      <p className="faint">
        {count(modules.length, "group")} of closely linked genes
        {links.resamples > 0 && `, at confidence ${fixed(data.threshold)} or more`}.{" "}
        {!offline && (
          <a href={resultUrl(source, table)} download>
            Download the list
          </a>
        )}
      </p>
      <label className="row">
        <input
          type="checkbox"
          checked={view.colour === "module"}
          onChange={({ target }) => change({ colour: target.checked ? "module" : undefined })}
        />
        Colour the picture by module
      </label>
      <ul className="neighbours modules" aria-label="Modules">
        {modules.slice(0, MOST_LISTED).map((members, at) => (
          <li key={at}>
            <button aria-pressed={at + 1 === chosen} onClick={() => setWished(at + 1)}>
              <i className="key" style={{ background: moduleColor(at + 1) }} />
              <b>{at + 1}</b>
              <span className="grows">
                {members
                  .slice(0, 3)
                  .map((gene) => links.labels[gene])
                  .join(", ")}
              </span>
              <span className="faint">{count(members.length, "gene")}</span>
            </button>
          </li>
        ))}
      </ul>
      <div className="row apart">
        <h3>Module {chosen}</h3>
        <button onClick={() => reshape({ genes: ids, focus: undefined, path: undefined })}>
          Show only this module
        </button>
      </div>
      {about.with_values ? (
        active && <ModuleHeatMap source={source} network={links} genes={genes} />
      ) : (
        <p className="names">{genes.map((gene) => links.labels[gene]).join(", ")}</p>
      )}
      {!offline && (
        <Enrichment
          source={source}
          least={least}
          active={active}
          module={chosen}
          onModule={setWished}
        />
      )}
    </>
  );
}
