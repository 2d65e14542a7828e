import { useQuery } from "@tanstack/react-query";
import { useEffect, useMemo, useState } from "react";
import { upload } from "../api/client";
import { runTitle, useDatasets, useJobs } from "../api/queries";
import { resultUrl, useNetwork } from "../api/results";
import type { Pair } from "../network/forces";
import { ends, placesFor, shownEdges } from "../network/graph";
import type { Controls } from "../network/useExplorer";
import { CATEGORIES, NEUTRAL } from "../ui/colors";
import { FileButton } from "../ui/FileButton";
import { count, fixed } from "../ui/format";
import { Select } from "../ui/Select";
import { Problem, Waiting } from "../ui/states";
import { byPair, compared, pairKey, translated, type Foreign } from "./comparison";
import { Facts } from "./Facts";
import { KnownNetwork } from "./KnownNetwork";

const MOST_FOREIGN = 1500;
const [HERE, THERE] = [CATEGORIES[1]!, CATEGORIES[7]!];

export function Compare(props: Controls) {
  const { source, view, change } = props;
  const [truth, setTruth] = useState<File>();
  const owner = source.scope === "jobs";
  const run = owner ? view.compare : undefined;
  const choose = (compare?: string, file?: File) => {
    setTruth(file);
    change({ compare, zoom: undefined, center: undefined });
  };
  return (
    <>
      <p className="faint">
        Draw this network together with {owner && "another run, or with "}one that you trust: a
        table with the columns <b>source</b> and <b>target</b>. The file is not kept.
      </p>
      {owner && <RunChoice own={source.id} value={run} onChange={choose} />}
      <div className="row">
        <FileButton label="Choose a known network" onFile={(file) => choose(undefined, file)} />
        {(run ?? truth) && <button onClick={() => choose()}>Stop comparing</button>}
      </div>
      {run ? <WithRun {...props} run={run} /> : truth && <WithKnown {...props} truth={truth} />}
    </>
  );
}

function RunChoice(props: { own: string; value?: string; onChange: (id?: string) => void }) {
  const datasets = useDatasets().data;
  const runs = useJobs().data?.filter(({ id, state }) => state === "done" && id !== props.own);
  const titles = runs?.map((run) => {
    const data = datasets?.find((stored) => stored.id === run.dataset)?.name;
    return [run.id, `${runTitle(run)} (${run.method}, ${data})`] as const;
  });
  return (
    <Select
      label="Another run"
      none={runs?.length === 0 ? "There is none yet" : "None"}
      titles={Object.fromEntries(titles ?? [])}
      value={props.value}
      onChange={props.onChange}
    />
  );
}

function WithRun({ run, ...props }: Controls & { run: string }) {
  const { links, least } = props;
  const query = useNetwork({ scope: "jobs", id: run }, "links", {});
  const other = query.data;
  // Two runs with confidences are compared at the same one.
  const threshold = links.resamples ? least : (other?.threshold ?? null);
  const found = useMemo(
    () => other && translated(links, other, threshold),
    [links, other, threshold],
  );
  const usual = useMemo(() => other && translated(links, other, other.threshold), [links, other]);
  if (!found || !usual || !other) return <Waiting query={query} />;
  return (
    <>
      <Difference {...props} others={found.pairs} usual={usual.pairs} name="the other run" />
      <p className="faint">
        {other.resamples > 0 &&
          `The other run’s links are those at confidence ${fixed(threshold)} or more. `}
        {found.outside > 0 &&
          `${count(found.outside, "link")} of it touch genes that were not analysed here.`}
      </p>
    </>
  );
}

function WithKnown({ truth, ...props }: Controls & { truth: File }) {
  const { source } = props;
  const query = useQuery({
    queryKey: ["known", source.id, truth.name, truth.lastModified, truth.size],
    queryFn: () => upload<Pair[]>(resultUrl(source, "known"), { truth }),
    staleTime: Infinity,
  });
  const pairs = useMemo(
    () => query.data && byPair(query.data.map((ends) => ({ ends, arrow: true }))),
    [query.data],
  );
  if (query.error) return <Problem error={query.error} />;
  if (!pairs) return <Waiting query={query} />;
  return (
    <>
      {pairs.size > 0 && (
        <Difference {...props} others={pairs} usual={pairs} name="the known network" />
      )}
      <KnownNetwork {...props} truth={truth} />
    </>
  );
}

interface DifferenceProps extends Controls {
  others: Map<number, Foreign>;
  /** The other network's links at its default threshold, which shape the layout. */
  usual: Map<number, Foreign>;
  name: string;
}

function Difference({
  links,
  least,
  shown,
  view,
  others,
  usual,
  name,
  onOverlay,
}: DifferenceProps) {
  const { genes, focus, path } = view;
  const { both, onlyHere, onlyThere } = useMemo(
    () => compared(links, shownEdges(links, least), others),
    [links, least, others],
  );
  // In a part of the network, the other's lines are those between the genes in sight.
  const narrowed = Boolean(genes ?? focus ?? path);
  const shaping = useMemo(
    () => (narrowed ? [] : [...usual.values()].slice(0, MOST_FOREIGN).map((link) => link.ends)),
    [usual, narrowed],
  );
  useEffect(() => {
    const inSight = new Set([
      ...(narrowed ? shown : []).flatMap((edge) => ends(links, edge)),
      ...placesFor(links, [...(genes ?? []), ...(focus ?? [])]),
    ]);
    onOverlay({
      shaping,
      paint: (edge) =>
        others.has(pairKey(ends(links, edge)))
          ? { color: NEUTRAL, strength: 0.45 }
          : { color: HERE, strength: 1 },
      lines: onlyThere
        .filter((link) => !narrowed || link.ends.every((gene) => inSight.has(gene)))
        .slice(0, MOST_FOREIGN)
        .map((link) => ({ ...link, color: THERE, dash: "dotted", strength: 1 })),
      legend: [
        { mark: "line", color: NEUTRAL, text: "In both" },
        { mark: "line", color: HERE, text: "Only in this run" },
        { mark: "dotted", color: THERE, text: `Only in ${name}` },
      ],
    });
    return () => onOverlay();
  }, [links, shown, others, onlyThere, shaping, narrowed, genes, focus, name, onOverlay]);
  const more = onlyThere.length > MOST_FOREIGN;
  return (
    <Facts
      rows={[
        ["In both", `${both}`, "Pairs of genes, whichever way their link points."],
        ["Only in this run", `${onlyHere}`],
        [
          `Only in ${name}`,
          `${onlyThere.length}`,
          more ? `The first ${MOST_FOREIGN} are drawn.` : undefined,
        ],
      ]}
    />
  );
}
