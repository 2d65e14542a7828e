import { useEffect, useRef, useState } from "react";
import type { Network } from "../api/results";
import type { LayoutRequest, Positions } from "./forces";
import { ends, MOST_DRAWN } from "./graph";

export interface Layout {
  /** Dragging a gene changes this in place. */
  positions: Positions;
  /** Rises whenever the picture was shaped anew, and should be brought into view. */
  version: number;
}

/** Each run's latest provisional picture, from which its final one grows. */
const sketches = new Map<string, Positions>();

interface LayoutOptions {
  provisional?: boolean;
  /** Positions to keep, as a share link has them. */
  given?: Positions;
}

/**
 * Positions for every gene that the slider can bring into view. A finished network is shaped once,
 * by its `main` edges; after that, genes are only added.
 */
export function useLayout(id: string, network: Network, main: number[], options: LayoutOptions) {
  const { provisional = false, given } = options;
  const [layout, setLayout] = useState<Layout>(() => ({
    positions: given ?? sketches.get(id) ?? new Map<number, [number, number]>(),
    version: 0,
  }));
  const latest = useRef({ layout, shaped: given !== undefined });

  useEffect(() => {
    const { layout: current, shaped } = latest.current;
    const pairs = (edges: number[]) => edges.map((edge) => ends(network, edge));
    // Selecting a gene can bring any of its order relations into the picture.
    const drawable = network.relation === "order" ? Infinity : MOST_DRAWN;
    const extra = provisional ? [] : pairs([...network.source.keys()].slice(0, drawable));
    const shaping = main.length
      ? pairs(main.slice(0, MOST_DRAWN))
      : extra.slice(0, network.genes.length / 2);
    const request: LayoutRequest = {
      main: shaped ? [] : shaping,
      extra,
      start: current.positions,
      ticks: provisional ? 50 : Math.min(200, Math.max(60, 100_000 / shaping.length)),
    };
    const worker = new Worker(new URL("./layout.worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data: positions }: MessageEvent<Positions>) => {
      const next = { positions, version: current.version + Number(!shaped) };
      latest.current = { layout: next, shaped: !provisional };
      if (provisional) sketches.set(id, positions);
      setLayout(next);
      worker.terminate();
    };
    worker.postMessage(request);
    return () => worker.terminate();
  }, [id, network, main, provisional]);
  return layout;
}
