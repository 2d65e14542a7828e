/** Between the explorer's state and a share link's view, which names genes by identifier. */
import type { Schemas } from "../api/client";
import type { Network } from "../api/results";
import type { Viewport } from "./Drawing";
import type { Positions } from "./forces";
import { placesOf, type Selection } from "./graph";

type View = Schemas["View"];

const point = ([x = 0, y = 0]: number[]): [number, number] => [x, y];

export interface Looking {
  threshold?: number | null;
  positions?: Positions;
  viewport?: Viewport;
  selection: Selection;
}

export function toView(
  network: Network,
  { threshold, positions, viewport, selection }: Looking,
): View {
  const id = (gene: number) => network.genes[gene]!;
  return {
    relation: network.relation,
    threshold,
    positions: positions && Object.fromEntries([...positions].map(([gene, at]) => [id(gene), at])),
    ...viewport,
    selection: selection.map(id),
  };
}

export function fromView(network: Network, view: View): Looking {
  const places = placesOf(network);
  const known = Object.entries(view.positions ?? {}).filter(([id]) => places.has(id));
  return {
    threshold: view.threshold ?? undefined,
    positions: known.length
      ? new Map(known.map(([id, at]) => [places.get(id)!, point(at)]))
      : undefined,
    viewport: view.zoom ? { zoom: view.zoom, center: point(view.center ?? []) } : undefined,
    selection: (view.selection ?? []).flatMap((id) => places.get(id) ?? []),
  };
}
