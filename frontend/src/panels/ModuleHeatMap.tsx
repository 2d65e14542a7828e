import { useEffect, useMemo, useRef, useState } from "react";
import { useSamples, useValues, type Network, type Source } from "../api/results";
import { channels, diverging } from "../ui/colors";
import { count, fixed } from "../ui/format";
import { Waiting } from "../ui/states";
import { standardised } from "./Plots";

const MOST_GENES = 60;
const MOST_SAMPLES = 1000;
const FULL_COLOUR = 2.5;
const ROW_HEIGHT = 11;
const STEPS = 32;
const SHADES = Array.from({ length: 2 * STEPS + 1 }, (_, at) => [
  ...channels(diverging(at / STEPS - 1)),
  255,
]);

interface ModuleHeatMapProps {
  source: Source;
  network: Network;
  /** Best connected first. */
  genes: number[];
}

export function ModuleHeatMap({ source, network, genes }: ModuleHeatMapProps) {
  const sheet = useSamples(source);
  const query = useValues(
    source,
    genes.slice(0, MOST_GENES).map((gene) => network.genes[gene]!),
  );
  const canvas = useRef<HTMLCanvasElement>(null);
  const [pointed, setPointed] = useState("");
  const map = useMemo(() => {
    if (!sheet.data || !query.data) return;
    const scores = query.data.map(standardised);
    const hub = scores[0]!;
    const likeness = scores.map((row) => row.reduce((sum, z, at) => sum + z * hub[at]!, 0));
    const { point } = sheet.data;
    const level = hub.map((_, at) =>
      point.length ? point[at]! : scores.reduce((sum, row, r) => sum + likeness[r]! * row[at]!, 0),
    );
    const step = Math.ceil(hub.length / MOST_SAMPLES);
    const samples = [...hub.keys()]
      .sort((a, b) => level[a]! - level[b]!)
      .filter((_, at) => at % step === 0);
    const rows = [...scores.keys()].sort((a, b) => likeness[b]! - likeness[a]!);
    return { rows, samples, values: rows.map((row) => samples.map((at) => scores[row]![at]!)) };
  }, [sheet.data, query.data]);
  useEffect(() => {
    if (!map) return;
    const shade = (z: number) =>
      SHADES[Math.round(STEPS * (1 + Math.max(-1, Math.min(1, z / FULL_COLOUR))))]!;
    const pixels = Uint8ClampedArray.from(map.values.flat().flatMap(shade));
    canvas.current!.getContext("2d")!.putImageData(new ImageData(pixels, map.samples.length), 0, 0);
  }, [map]);
  if (!map || !sheet.data) return <Waiting query={sheet.error ? sheet : query} />;
  const names = map.rows.map((row) => network.labels[genes[row]!]);
  const { columns, point } = sheet.data;
  return (
    <>
      <div className="module-map" style={{ lineHeight: `${ROW_HEIGHT}px` }}>
        <ol>
          {names.map((name, at) => (
            <li key={at}>{name}</li>
          ))}
        </ol>
        <canvas
          ref={canvas}
          role="img"
          aria-label="The module’s heat map"
          width={map.samples.length}
          height={names.length}
          style={{ height: ROW_HEIGHT * names.length }}
          onMouseLeave={() => setPointed("")}
          onMouseMove={({ nativeEvent: { offsetX, offsetY }, currentTarget }) => {
            const x = Math.floor((offsetX / currentTarget.clientWidth) * map.samples.length);
            const y = Math.floor(offsetY / ROW_HEIGHT);
            const [value, sample] = [map.values[y]?.[x], columns.sample![map.samples[x]!]];
            if (value !== undefined) setPointed(`${names[y]} in ${sample}: ${fixed(value)} sd`);
          }}
        />
      </div>
      <p className="faint module-caption">
        {pointed ||
          `Orange is above a gene’s mean, blue below. Samples run ${point.length ? "by series and time" : "from low to high"}.${genes.length > MOST_GENES ? ` The ${count(MOST_GENES, "gene")} with most links.` : ""}`}
      </p>
    </>
  );
}
