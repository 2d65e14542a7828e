/** What follows from a view: the rows shown, the marks on the picture, and the ways to change it. */
import { useCallback, useEffect, useMemo, useState } from "react";
import type { Schemas } from "../api/client";
import type { Network, Source } from "../api/results";
import type { PanelProps, Selection } from "../extensions";
import { DOWN, UP } from "../ui/colors";
import { drawnOf, filtered, filteredFactors, usualMost } from "./filters";
import type { Pair } from "./forces";
import { ends, genesOf, MOST_DRAWN, placesFor, selecting, selectionOf, shownEdges } from "./graph";
import type { Factor, LegendEntry } from "./marks";
import type { NetworkCanvasProps, Sheet } from "./NetworkCanvas";
import type { Path } from "./paths";
import { byPlace, useLayout } from "./useLayout";
import { useLooks } from "./useLooks";
import type { Change, Viewing } from "./useView";
import { reshaped, type Point, type View } from "./view";

export interface Opened {
  source: Source;
  about: Schemas["About"];
  links: Network;
  /** The relation on show, which lags behind the view's while that loads. */
  network: Network;
  opening: View;
  viewing: Viewing;
}

/** Another network, drawn together with this one. */
export type Overlay = Pick<NetworkCanvasProps, "paint" | "lines" | "legend"> & { shaping: Pair[] };

/** What the explorer's own panels get, beyond what extensions do. */
export interface Controls extends PanelProps {
  links: Network;
  view: View;
  threshold: number | null;
  paths: Path[];
  /** The rows at the threshold, before the filters. */
  confident: number[];
  change: Change;
  /** Change the view, and lay the picture out again. */
  reshape: Change;
  positionOf: (gene: number) => Point | undefined;
  onOverlay: (overlay?: Overlay) => void;
}

const PREDICTED: LegendEntry[] = [
  { mark: "dot", color: UP, text: "Predicted to rise" },
  { mark: "dot", color: DOWN, text: "Predicted to fall" },
];

export function useExplorer({ source, about, links, network, opening, viewing }: Opened) {
  const { view, change } = viewing;
  const { sign, arrows, lags, genes, focus, path, follow, zoom, center } = view;
  const isLinks = network.relation === "links";
  const threshold = view.threshold ?? network.threshold;
  const least = isLinks ? threshold : links.threshold;
  const confident = useMemo(() => shownEdges(network, threshold), [network, threshold]);
  const { edges: shown, paths } = useMemo(
    () => filtered(network, confident, { sign, arrows, lags, genes, focus, path, follow }),
    [network, confident, sign, arrows, lags, genes, focus, path, follow],
  );
  const usual = useMemo(() => usualMost(network), [network]);
  const most = Math.min(view.most ?? usual, MOST_DRAWN);
  const drawn = useMemo(() => drawnOf(network, shown, most), [network, shown, most]);
  const selection = useMemo(
    () => selectionOf(network, view.selection, view.lag),
    [network, view.selection, view.lag],
  );
  const also = useMemo(
    () => placesFor(network, [...(focus ?? []), ...(path ?? [])]),
    [network, focus, path],
  );
  const pinned = useMemo(() => byPlace(network, view.pinned), [network, view.pinned]);
  const viewport = useMemo(
    () => (zoom && center ? { zoom, center: center as Point } : undefined),
    [zoom, center],
  );

  const [sheets] = useState(() => new Set<Sheet>());
  const [highlight, onHighlight] = useState<number[]>();
  const [found, onFactors] = useState<Factor[]>();
  const factors = useMemo(() => {
    if (!found || view.factors === false) return undefined;
    const reached = new Set([...also, ...drawn.flatMap((edge) => ends(network, edge))]);
    return filteredFactors(found, reached, { sign, arrows, lags, genes, focus, path });
  }, [found, view.factors, network, drawn, also, sign, arrows, lags, genes, focus, path]);
  const [overlay, onOverlay] = useState<Overlay>();
  const [given, setGiven] = useState<{ fills: Map<number, string>; legend: LegendEntry[] }>();
  const onFills: PanelProps["onFills"] = useCallback(
    (fills, legend = PREDICTED) => setGiven(fills && { fills, legend }),
    [],
  );
  const lines = isLinks ? overlay?.shaping : undefined;
  const { positions, pending } = useLayout(network, { view, opening, most, lines });
  const looks = useLooks({ source, about, network, shown, least }, view);

  const drawing = () => [...sheets][0]?.drawing;
  const positionOf = (gene: number) =>
    drawing()?.scene.nodes.find((node) => node.gene === gene)?.at ?? positions.get(gene);
  useEffect(() => {
    const drawing = [...sheets][0]?.drawing;
    const lit = drawing?.scene.nodes.filter((node) => !node.faded).map((node) => node.at);
    if (highlight?.length && drawing) change(drawing.around(lit));
  }, [highlight, sheets, change]);

  const goTo = (chosen: Selection) => {
    const own = genesOf(network, chosen);
    const around = drawn.map((edge) => ends(network, edge)).filter((p) => p.includes(chosen.gene!));
    const points = [...new Set([...own, ...around.flat()])].map(positionOf).filter((at) => !!at);
    const stays = !points.length || drawing()?.showsWell(points);
    change({ ...selecting(network, chosen), ...(!stays && drawing()?.around(points)) });
  };
  const controls: Controls = {
    ...{ source, about, network, links, shown, confident, least, threshold, selection, paths },
    ...{ view, change, positionOf, onHighlight, onFills, onFactors, onOverlay },
    onSelect: goTo,
    reshape: (next) => change(reshaped(view, next, next.threshold ?? threshold)),
  };
  const canvas: NetworkCanvasProps = {
    ...{ network, positions, shown: drawn, also, pinned, selection, viewport, sheets },
    ...(isLinks && { highlight, factors: overlay || path ? undefined : factors }),
    ...(isLinks &&
      overlay && { paint: overlay.paint, lines: overlay.lines, legend: overlay.legend }),
    fills: given?.fills ?? looks.fills,
    sizes: looks.sizes,
    geneLegend: given
      ? [...given.legend, ...looks.legend.filter(({ mark }) => mark === "sizes")]
      : looks.legend,
    onSelect: (chosen) => change(selecting(network, chosen)),
    onMove: (gene, at) => change({ pinned: { ...view.pinned, [network.genes[gene]!]: at } }),
    onViewport: change,
  };
  /** The view with nothing left to a default or to the size of the window. */
  const snapshot = (): View => {
    const placed = [
      ...positions,
      ...(drawing()?.scene.nodes.map((n) => [n.gene, n.at] as const) ?? []),
    ];
    const ids = placed.flatMap(([gene, at]) => (gene < 0 ? [] : [[network.genes[gene]!, at]]));
    return {
      ...view,
      ...drawing()?.viewport,
      compare: undefined,
      relation: network.relation,
      threshold: threshold ?? undefined,
      positions: Object.fromEntries(ids) as View["positions"],
    };
  };
  return { controls, canvas, pending, snapshot, drawing };
}
