import { useEffect, useImperativeHandle, useLayoutEffect, useRef, type Ref } from "react";
import type { Network } from "../api/results";
import { Drawing, type Viewport } from "./Drawing";
import type { Selection } from "./graph";
import type { LegendEntry, Paint } from "./marks";
import "./network.css";
import type { Layout } from "./useLayout";

export interface NetworkCanvasProps {
  network: Network;
  layout: Layout;
  shown: number[];
  selection?: Selection;
  fills?: Map<number, string>;
  /** Where to open, in place of fitting the whole network. */
  viewport?: Viewport;
  paint?: (edge: number) => Paint;
  legend?: LegendEntry[];
  title?: string;
  provisional?: boolean;
  onSelect?: (selection: Selection) => void;
  ref?: Ref<Drawing>;
}

const NOTHING: Selection = [];

export function NetworkCanvas({ ref, provisional, ...props }: NetworkCanvasProps) {
  const { network, layout, shown, selection = NOTHING, fills, viewport, onSelect } = props;
  const container = useRef<HTMLDivElement>(null);
  const drawingRef = useRef<Drawing>(null);
  const last = useRef<{ network: Network; version: number }>(null);

  useLayoutEffect(() => {
    const drawing = (drawingRef.current = new Drawing(container.current!));
    last.current = null;
    return () => drawing.destroy();
  }, []);
  useImperativeHandle(ref, () => drawingRef.current!, []);

  useEffect(() => {
    drawingRef.current!.onSelect = onSelect;
  }, [onSelect]);

  useEffect(() => {
    const drawing = drawingRef.current!;
    const reshaped = last.current?.version !== layout.version;
    drawing.show(
      network,
      layout.positions,
      shown,
      selection,
      reshaped || last.current?.network !== network,
    );
    drawing.emphasise(selection, fills);
    if (reshaped && viewport) drawing.viewport = viewport;
    else if (reshaped) drawing.fit();
    last.current = { network, version: layout.version };
  }, [network, layout, shown, selection, fills, viewport]);

  return (
    <>
      <div
        ref={container}
        role="img"
        aria-label={provisional ? "The provisional network" : "The network"}
        className={provisional ? "canvas provisional" : "canvas"}
      />
      <div className="zoom segments" role="group" aria-label="Zoom">
        <button aria-label="Zoom in" onClick={() => drawingRef.current?.zoomBy(1.4)}>
          +
        </button>
        <button aria-label="Zoom out" onClick={() => drawingRef.current?.zoomBy(1 / 1.4)}>
          −
        </button>
        <button onClick={() => drawingRef.current?.fit()}>Fit</button>
      </div>
    </>
  );
}
