import { useState } from "react";
import { count } from "../ui/format";
import { Menu } from "../ui/Menu";
import { Select } from "../ui/Select";
import { ends, lagsOf, matchGenes, placesFor } from "./graph";
import type { Controls } from "./useExplorer";
import { NO_FILTERS, type View } from "./view";

const SIGNS = { positive: "Rise together", negative: "One rises as the other falls" };
const ARROWS = { decided: "Direction decided", undecided: "Direction undecided" };
const lagName = (lag: number) => (lag ? `Lag ${lag}` : "Same time");

export function FilterMenu(controls: Controls) {
  return (
    <Menu title="Filter">
      <Filters {...controls} />
    </Menu>
  );
}

function Filters({ network, view, change, reshape }: Controls) {
  const [text, setText] = useState(() =>
    placesFor(network, view.genes)
      .map((gene) => network.labels[gene])
      .join("\n"),
  );
  const [unmatched, setUnmatched] = useState<string[]>([]);
  const [lags] = useState(() => lagsOf(network));
  const keep = (key: "genes" | "focus") => {
    const { genes, unmatched } = matchGenes(network, text);
    setUnmatched(unmatched);
    const ids = genes.map((gene) => network.genes[gene]!);
    if (ids.length) reshape({ genes: undefined, focus: undefined, path: undefined, [key]: ids });
  };
  return (
    <>
      {network.relation === "links" && (
        <>
          <Select
            label="Sign"
            none="Any"
            titles={SIGNS}
            value={view.sign}
            onChange={(sign) => change({ sign })}
          />
          <Select
            label="Direction"
            none="Any"
            titles={ARROWS}
            value={view.arrows}
            onChange={(arrows) => change({ arrows })}
          />
        </>
      )}
      {lags.length > 0 && (
        <div className="row" role="group" aria-label="Lag">
          {lags.map((lag) => (
            <label key={lag} className="row">
              <input
                type="checkbox"
                checked={view.lags?.includes(lag) ?? true}
                onChange={({ target }) => {
                  const kept = lags.filter((other) =>
                    other === lag ? target.checked : (view.lags ?? lags).includes(other),
                  );
                  change({ lags: kept.length < lags.length ? kept : undefined });
                }}
              />
              {lagName(lag)}
            </label>
          ))}
        </div>
      )}
      <textarea
        rows={4}
        aria-label="Gene list"
        placeholder="Paste a list of genes"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      {unmatched.length > 0 && (
        <p role="alert" className="caution names">
          Not among the analysed genes: {unmatched.join(", ")}
        </p>
      )}
      <div className="row">
        <button disabled={!text.trim()} onClick={() => keep("genes")}>
          Only these
        </button>
        <button disabled={!text.trim()} onClick={() => keep("focus")}>
          With their neighbours
        </button>
      </div>
    </>
  );
}

/** Each filter in force, as a button that removes it. */
export function ActiveFilters({ network, shown, view, change, reshape }: Controls) {
  const { sign, arrows, lags, genes, focus, path } = view;
  const names = (ids: string[]) => placesFor(network, ids).map((gene) => network.labels[gene]);
  const few = (ids: string[]) =>
    ids.length > 3 ? count(ids.length, "gene") : names(ids).join(", ");
  const active = Object.entries({
    sign: sign && SIGNS[sign],
    arrows: arrows && ARROWS[arrows],
    lags: lags && (lags.map(lagName).join(", ") || "No lag chosen"),
    genes: genes && `Only ${few(genes)}`,
    focus: focus && `Around ${few(focus)}`,
    path: path && `Paths from ${names(path).join(" to ")}`,
  }).filter(([, text]) => text);
  if (!active.length) return null;
  const remove = (wish: View) =>
    (["genes", "focus", "path"].some((key) => key in wish && view[key as keyof View])
      ? reshape
      : change)(wish);
  const expand = () => {
    const reached = shown
      .flatMap((edge) => ends(network, edge))
      .map((gene) => network.genes[gene]!);
    reshape({ focus: [...new Set([...focus!, ...reached])] });
  };
  return (
    <div className="chips" role="group" aria-label="Filters in force">
      {active.map(([key, text]) => (
        <button
          key={key}
          className="chip"
          aria-label={`Remove the filter: ${text}`}
          onClick={() => remove({ [key]: undefined })}
        >
          {text} <span aria-hidden>✕</span>
        </button>
      ))}
      {focus && (
        <button className="link" onClick={expand}>
          Expand by one step
        </button>
      )}
      <button className="link" onClick={() => remove(NO_FILTERS)}>
        Show everything
      </button>
    </div>
  );
}
