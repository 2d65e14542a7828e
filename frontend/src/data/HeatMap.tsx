import { useEffect, useRef, useState } from "react";
import type { Schemas } from "../api/client";
import { diverging } from "../ui/colors";
import { count, fixed } from "../ui/format";

const FULL_COLOUR = 2.5;

export function HeatMap({ map }: { map: Schemas["HeatMap"] }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [pointed, setPointed] = useState("");
  useEffect(() => {
    const pen = canvas.current!.getContext("2d")!;
    map.values.forEach((row, y) =>
      row.forEach((value, x) => {
        pen.fillStyle = diverging(value / FULL_COLOUR);
        pen.fillRect(x, y, 1, 1);
      }),
    );
  }, [map]);
  return (
    <section className="card">
      <h2>The most variable genes</h2>
      <canvas
        ref={canvas}
        role="img"
        aria-label="A clustered heat map"
        className="heat-map"
        width={map.samples.length}
        height={map.genes.length}
        onMouseLeave={() => setPointed("")}
        onMouseMove={({ nativeEvent, currentTarget }) => {
          const x = Math.floor(
            (nativeEvent.offsetX / currentTarget.clientWidth) * map.samples.length,
          );
          const y = Math.floor(
            (nativeEvent.offsetY / currentTarget.clientHeight) * map.genes.length,
          );
          const value = map.values[y]?.[x];
          if (value === undefined) return;
          setPointed(`${map.genes[y]} in ${map.samples[x]}: ${fixed(value)} sd from its mean`);
        }}
      />
      <p className="faint caption">
        {pointed ||
          `${count(map.genes.length, "gene")} in rows and ${count(map.samples.length, "sample")} in columns, clustered. Orange is above a gene’s mean, blue below.`}
      </p>
    </section>
  );
}
