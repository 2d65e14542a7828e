import { plot, type PlotOptions } from "@observablehq/plot";
import { useEffect, useRef } from "react";

/** An Observable plot that fills the width it is given. Pass memoised `options`. */
export function Figure({ label, options }: { label: string; options: PlotOptions }) {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = holder.current!;
    let drawn = 0;
    const observer = new ResizeObserver(() => {
      const width = element.clientWidth;
      if (!width || width === drawn) return;
      drawn = width;
      const figure = plot({ ...options, width, style: { fontSize: "11px" } });
      // The holder's label describes it; the labels of Plot's own groups are only noise.
      figure.ariaHidden = "true";
      element.replaceChildren(figure);
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [options]);
  return <div ref={holder} role="img" aria-label={label} style={{ minHeight: options.height }} />;
}
