import { useEffect, useMemo, useState } from "react";
import { offline } from "../api/offline";
import type { Network } from "../api/results";
import { arrange, type LayoutRequest } from "./arrange";
import { drawnOf, filtered } from "./filters";
import type { Pair, Positions } from "./forces";
import { ends, MOST_DRAWN, placesOf, shownEdges } from "./graph";
import { type Point, type View } from "./view";

/** `then` gets the positions. The function returned gives up on them. */
export function arrangeAside(request: LayoutRequest, then: (positions: Positions) => void) {
  if (offline) {
    // One file has no second script for a worker to run.
    const timer = setTimeout(() => then(arrange(request)));
    return () => clearTimeout(timer);
  }
  const worker = new Worker(new URL("./layout.worker.ts", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<Positions>) => {
    then(data);
    worker.terminate();
  };
  worker.postMessage(request);
  return () => worker.terminate();
}

export const byPlace = (network: Network, points: View["pinned"] = {}): Positions =>
  new Map(
    Object.entries(points).flatMap(([id, at]) => {
      const gene = placesOf(network).get(id);
      return gene === undefined ? [] : [[gene, at as Point]];
    }),
  );

/** All that a layout depends on. The slider and the filters of single edges move no gene. */
function shapeOf({ relation, layout, arranged, anchors, genes, focus, path, follow, most }: View) {
  return JSON.stringify({
    relation: relation ?? "links",
    ...{ layout, arranged, anchors, genes, focus, path, follow, most },
  });
}

interface LayoutOptions {
  view: View;
  /** Its positions, as a share link has them, hold for as long as the view keeps its shape. */
  opening: View;
  most: number;
  /** Lines from outside the network, which shape the picture too. */
  lines?: Pair[];
}

/** Positions for the genes that the slider can bring into view. */
export function useLayout(network: Network, { view, opening, most, lines }: LayoutOptions) {
  const shape = shapeOf(view);
  const given = !lines && shape === shapeOf(opening) ? opening.positions : undefined;
  const request = useMemo((): LayoutRequest => {
    const view = JSON.parse(shape) as View;
    const pairsAt = (threshold: number | null, most: number) =>
      drawnOf(network, filtered(network, shownEdges(network, threshold), view).edges, most).map(
        (edge) => ends(network, edge),
      );
    // A search of paths is dear, and their few genes find a place as they appear.
    const extra = view.path ? [] : pairsAt(0, MOST_DRAWN);
    const own = pairsAt(view.arranged ?? network.threshold, most);
    const main = [
      ...(own.length ? own : extra.slice(0, network.genes.length / 2)),
      ...(lines ?? []),
    ];
    const start = byPlace(network, given);
    return {
      kind: view.layout ?? "force",
      main: start.size ? [] : main,
      extra,
      start,
      anchors: byPlace(network, view.anchors),
      ticks: Math.round(Math.min(200, Math.max(35, 80_000 / main.length))),
    };
  }, [network, shape, given, most, lines]);
  const [done, setDone] = useState<{ request?: LayoutRequest; positions: Positions }>({
    positions: new Map(),
  });
  useEffect(() => arrangeAside(request, (positions) => setDone({ request, positions })), [request]);
  return { positions: done.positions, pending: done.request !== request };
}
