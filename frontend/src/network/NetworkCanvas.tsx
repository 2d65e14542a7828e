import {
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useSyncExternalStore,
  type KeyboardEvent,
} from "react";
import { Drawing, type Listeners, type Viewport } from "./Drawing";
import { Legend } from "./Legend";
import type { LegendEntry } from "./marks";
import "./network.css";
import { geneLegend, sceneOf, usualLegend, type Subject } from "./scene";
import { DARK, LIGHT } from "./style";

/** A canvas on the page, as the figures and the zoom buttons reach it. */
export interface Sheet {
  drawing: Drawing;
  title?: string;
  legend: LegendEntry[];
}

export interface NetworkCanvasProps extends Subject, Listeners {
  /** Where to look, in place of fitting what is drawn. */
  viewport?: Viewport;
  /** What `paint` means. */
  legend?: LegendEntry[];
  /** What `fills` and `sizes` mean. */
  geneLegend?: LegendEntry[];
  title?: string;
  provisional?: boolean;
  sheets?: Set<Sheet>;
}

const dark = matchMedia("(prefers-color-scheme: dark)");
const onThemeChange = (notify: () => void) => {
  dark.addEventListener("change", notify);
  return () => dark.removeEventListener("change", notify);
};
const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function NetworkCanvas(props: NetworkCanvasProps) {
  const { network, positions, shown, also, pinned, selection, highlight, paint, lines } = props;
  const { fills, sizes, factors, viewport, title, sheets, onSelect, onMove, onViewport } = props;
  const container = useRef<HTMLDivElement>(null);
  const backdrop = useRef<HTMLCanvasElement>(null);
  const lettering = useRef<HTMLCanvasElement>(null);
  const drawingRef = useRef<Drawing>(null);
  const theme = useSyncExternalStore(onThemeChange, () => (dark.matches ? DARK : LIGHT));
  const scene = useMemo(
    () =>
      sceneOf({
        ...{ network, positions, shown, also, pinned, selection },
        ...{ highlight, paint, lines, fills, sizes, factors },
      }),
    // prettier-ignore
    [network, positions, shown, also, pinned, selection, highlight, paint, lines, fills, sizes, factors],
  );
  // Factors arrive after the links, and may stand beyond them.
  const hasFactors = Boolean(factors?.length);
  const legend = [
    ...(props.legend ?? []),
    ...usualLegend(network, scene, paint !== undefined),
    ...geneLegend(props.geneLegend ?? [], scene),
  ];

  useLayoutEffect(() => {
    const drawing = new Drawing(container.current!, backdrop.current!, lettering.current!, theme);
    drawingRef.current = drawing;
    return () => drawing.destroy();
  }, [theme]);
  useLayoutEffect(() => drawingRef.current!.show(scene), [scene, theme]);
  useEffect(() => {
    const sheet = { drawing: drawingRef.current!, title, legend };
    sheet.drawing.listeners = { onSelect, onMove, onViewport };
    sheets?.add(sheet);
    return () => void sheets?.delete(sheet);
  });
  useLayoutEffect(() => {
    const drawing = drawingRef.current!;
    const drawn = drawing.scene.nodes.map((node) => node.at);
    // Canvases that stand side by side frame the same genes, whichever of them each draws.
    const points = drawn.length && !title ? drawn : [...positions.values()];
    const look = () => (drawing.viewport = viewport ?? drawing.around(points));
    const observer = new ResizeObserver(look);
    observer.observe(container.current!);
    return () => observer.disconnect();
  }, [positions, viewport, theme, title, hasFactors]);

  const press = (event: KeyboardEvent) => {
    const { zoom, center } = drawingRef.current!.viewport;
    const [right, down] = STEPS[event.key] ?? [0, 0];
    const factor = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 }[event.key];
    const node = scene.nodes.find(({ chosen }) => chosen);
    if (event.key === "Escape") onSelect?.({});
    if (!(right || down || factor) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const step = (at: number[], by: number): [number, number] => [
      Math.round(at[0]! + (by * right) / zoom),
      Math.round(at[1]! + (by * down) / zoom),
    ];
    if (event.shiftKey && node && !factor) onMove?.(node.gene, step(node.at, 12));
    else onViewport?.({ zoom: zoom * (factor ?? 1), center: step(center, 60) });
  };

  return (
    <div className="sheet">
      {title && <h2>{title}</h2>}
      <div className="paper">
        <canvas ref={backdrop} className="layer" aria-hidden />
        <div
          ref={container}
          role="img"
          tabIndex={0}
          aria-label={`The ${props.provisional ? "provisional " : ""}network${title ? `: ${title}` : ""}`}
          aria-description="Arrow keys pan, and plus and minus zoom. With Shift, arrow keys move the selected gene. The tables list what is drawn."
          className={props.provisional ? "canvas provisional" : "canvas"}
          onKeyDown={press}
        />
        <canvas ref={lettering} className="layer" aria-hidden />
      </div>
      <Legend entries={legend} />
    </div>
  );
}
