/** The values behind a gene or an edge. */
import * as Plot from "@observablehq/plot";
import { useMemo, useState } from "react";
import type { Schemas } from "../api/client";
import { useProfile, useSamples, type Network, type Source } from "../api/results";
import { asNumbers } from "../network/useLooks";
import { Choice } from "../ui/Choice";
import { ACCENT, CATEGORIES, UP } from "../ui/colors";
import { Figure } from "../ui/Figure";
import { count, figures } from "../ui/format";
import { Select } from "../ui/Select";
import { Waiting } from "../ui/states";
import { atPoints, paired } from "./courses";

type Samples = Schemas["Samples"];

const MOST_SERIES = 6;
const MOST_DOTS = 4000;
/** The user's choices carry over from one gene or edge to the next. */
const remembered = new Map<string, string | undefined>();

function useRemembered(key: string, usual?: string) {
  const [, setVersion] = useState(0);
  const choose = (value?: string) => {
    remembered.set(key, value);
    setVersion((version) => version + 1);
  };
  return [remembered.has(key) ? remembered.get(key) : usual, choose] as const;
}

function useSampleColours(source: Source, samples?: Samples) {
  const names = Object.keys(samples?.columns ?? {}).slice(1);
  const usual = ["condition", "series", "batch"].find((name) => names.includes(name));
  const [by, setBy] = useRemembered(`colour ${source.id}`, usual);
  const colours = useMemo(() => {
    const cells = by ? samples?.columns[by] : undefined;
    if (!cells) return { of: ACCENT, color: undefined };
    const domain = [...new Set(cells.map((cell) => cell || "(empty)"))].sort();
    const many = domain.length > CATEGORIES.length;
    const numbers = many && asNumbers(cells);
    const color: Plot.ScaleOptions = numbers
      ? { scheme: "viridis", legend: true, label: by, unknown: "#aab4b9" }
      : { type: "categorical", domain, range: CATEGORIES, legend: domain.length <= 24 };
    return {
      of: ({ sample }: { sample: number }) =>
        numbers ? numbers[sample] : cells[sample] || "(empty)",
      color,
    };
  }, [samples, by]);
  const control = names.length > 0 && (
    <Select
      label="Colour by"
      none="Nothing"
      titles={Object.fromEntries(names.map((name) => [name, name]))}
      value={by}
      onChange={setBy}
    />
  );
  return { colours, control };
}

type Colours = ReturnType<typeof useSampleColours>["colours"];

function dots(
  points: { x: number; y: number; sample: number }[],
  samples: Samples,
  colours: Colours,
) {
  const step = Math.ceil(points.length / MOST_DOTS);
  return Plot.dot(
    points.filter((_, at) => at % step === 0),
    {
      ...{ x: "x", y: "y", fill: colours.of, tip: true },
      ...(points.length > 500 ? { r: 1.5, fillOpacity: 0.4 } : { r: 3, fillOpacity: 0.85 }),
      title: ({ sample }: { sample: number }) => samples.columns.sample![sample],
    },
  );
}

/** A panel for each series. The second gene's line is dashed, and both are standardised. */
function courses(
  samples: Samples,
  genes: [string, number[]][],
  colours: Colours,
): Plot.PlotOptions {
  const series = [...new Set(samples.series)].slice(0, MOST_SERIES);
  const where = (at: number) => ({ x: samples.times[at]!, series: samples.series[at]! });
  const within = (point: { series: string }) => series.includes(point.series);
  const facet = series.length > 1 ? { fy: "series" } : {};
  const marks = genes.flatMap(([, raw], index) => {
    const values = genes.length > 1 ? standardised(raw) : raw;
    const means = atPoints(samples, values).map((y, at) => ({ y, ...where(at) }));
    const points = samples.point.flatMap((at, sample) =>
      at < 0 ? [] : [{ y: values[sample], sample, ...where(at) }],
    );
    const look = { x: "x", y: "y", ...facet };
    return [
      Plot.line(means.filter(within), {
        ...look,
        strokeWidth: 1.2,
        strokeDasharray: index ? "3 3" : undefined,
      }),
      Plot.dot(points.filter(within).slice(0, MOST_DOTS), {
        ...look,
        r: 2.4,
        ...(index ? { stroke: colours.of, fill: "var(--surface)" } : { fill: colours.of }),
      }),
    ];
  });
  return {
    height: series.length > 1 ? 50 + 72 * series.length : 190,
    marginRight: series.length > 1 ? 54 : 20,
    inset: 4,
    color: colours.color,
    x: { label: `Time${samples.unit && ` (${samples.unit})`}` },
    y: { grid: true, label: null, ticks: 3 },
    fy: { label: null },
    marks,
  };
}

export function standardised(values: number[]) {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const spread = Math.sqrt(values.reduce((sum, v) => sum + (v - mean) ** 2, 0) / values.length);
  return values.map((value) => (value - mean) / (spread || 1));
}

const seriesNote = ({ series }: Samples) =>
  new Set(series).size > MOST_SERIES
    ? ` The first ${MOST_SERIES} of ${new Set(series).size} series.`
    : "";
const thinningNote = ({ columns }: Samples) =>
  columns.sample!.length > MOST_DOTS ? ` At most ${count(MOST_DOTS, "sample")} are drawn.` : "";

interface PlotsProps {
  source: Source;
  network: Network;
}

export function PairPlots(
  props: PlotsProps & { genes: [number, number]; lag: number; temporal: boolean },
) {
  const { source, network, genes, lag } = props;
  const [from, to] = genes.map((gene) => network.labels[gene]!) as [string, string];
  const queries = [
    useSamples(source),
    useProfile(source, network.genes[genes[0]]!),
    useProfile(source, network.genes[genes[1]]!),
  ] as const;
  const [samples, xs, ys] = [queries[0].data, queries[1].data?.values, queries[2].data?.values];
  const { colours, control } = useSampleColours(source, samples);
  const [kind = props.temporal ? "time" : "scatter", setKind] = useRemembered("pair");
  const timed = Boolean(samples?.times.length);
  const inTime = timed && kind === "time";
  const options = useMemo((): Plot.PlotOptions | undefined => {
    if (!samples || !xs || !ys) return;
    // prettier-ignore
    if (inTime) return courses(samples, [[from, xs], [to, ys]], colours);
    return {
      ...{ height: 220, grid: true, inset: 6, marginBottom: 36, color: colours.color },
      x: { label: lag ? `${from}, ${count(lag, "time point")} earlier` : from },
      y: { label: to },
      marks: [dots(paired(samples, xs, ys, lag), samples, colours)],
    };
  }, [samples, xs, ys, from, to, lag, colours, inTime]);
  if (!options || !samples) return <Waiting query={queries.find((q) => q.error) ?? queries[0]} />;
  const note = inTime
    ? `Solid: ${from}. Dashed: ${to}. Both are standardised.${seriesNote(samples)}`
    : thinningNote(samples);
  return (
    <>
      <div className="row apart">
        {timed && (
          <Choice
            label="Plot"
            titles={{ scatter: "Scatter", time: "Time course" }}
            value={kind}
            onChange={setKind}
          />
        )}
        {control}
      </div>
      <Figure
        label={`The two genes’ values ${inTime ? "over time" : "in each sample"}`}
        options={options}
      />
      {note && <p className="faint">{note}</p>}
    </>
  );
}

export function GenePlot({ source, network, gene }: PlotsProps & { gene: number }) {
  const [sheet, profile] = [useSamples(source), useProfile(source, network.genes[gene]!)];
  const samples = sheet.data;
  const { colours, control } = useSampleColours(source, samples);
  const options = useMemo((): Plot.PlotOptions | undefined => {
    if (!samples || !profile.data) return;
    const { values, cuts } = profile.data;
    if (samples.times.length) return courses(samples, [["", values]], colours);
    const ranked = values
      .map((y, sample) => ({ y, sample }))
      .sort((a, b) => a.y - b.y)
      .map((point, x) => ({ ...point, x }));
    return {
      ...{ height: 150, inset: 4, color: colours.color },
      x: { label: "Samples, from lowest to highest", ticks: [] },
      y: { grid: true, label: null },
      marks: [
        dots(ranked, samples, colours),
        Plot.ruleY(cuts, { stroke: UP, strokeDasharray: "4 3" }),
      ],
    };
  }, [samples, profile.data, colours]);
  if (!options || !samples) return <Waiting query={sheet.error ? sheet : profile} />;
  const { cuts } = profile.data!;
  const cut = cuts.length ? `Cut into levels at ${cuts.map(figures).join(" and ")}.` : "";
  const note = cut + seriesNote(samples) + thinningNote(samples);
  return (
    <>
      <div className="row apart">
        <h3>Its values</h3>
        {control}
      </div>
      <Figure label="The gene’s values" options={options} />
      {note && <p className="faint">{note}</p>}
    </>
  );
}
