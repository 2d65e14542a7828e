import type { StylesheetJson } from "cytoscape";
import { ACCENT } from "../ui/colors";
const INK = "#1b2529";

/** `scale` shrinks the marks as the view zooms in, so that they keep their size on screen. */
export const stylesheet = (scale: number): StylesheetJson => [
  {
    selector: "node",
    style: {
      width: 15 * scale,
      height: 15 * scale,
      "background-color": "#3d4c53",
      label: "data(label)",
      color: INK,
      "font-size": 16 * scale,
      "font-family": "Inter, system-ui, sans-serif",
      "min-zoomed-font-size": 5,
      "text-valign": "bottom",
      "text-margin-y": 2 * scale,
      "text-max-width": `${170 * scale}px`,
      "text-wrap": "ellipsis",
      "text-outline-color": "white",
      "text-outline-width": 1.5 * scale,
      "text-events": "yes",
    },
  },
  {
    selector: "edge",
    style: {
      "curve-style": "straight",
      width: `mapData(strength, 0, 1, ${0.4 * scale}, ${5.5 * scale})`,
      "line-opacity": (edge) => 0.12 + 0.83 * (edge.data("strength") as number),
      "line-color": "data(color)",
      "target-arrow-color": "data(color)",
      "arrow-scale": 0.55 + 0.5 * scale,
    },
  },
  { selector: "edge.decided", style: { "target-arrow-shape": "triangle" } },
  { selector: "edge.required", style: { "line-style": "dashed" } },
  {
    selector: "node[?fill]",
    style: {
      width: 28 * scale,
      height: 28 * scale,
      "background-color": "data(fill)",
      "border-width": scale,
      "border-color": INK,
    },
  },
  { selector: "node.near", style: { "font-weight": "bold", "z-index": 2 } },
  {
    selector: ".chosen",
    style: { "underlay-color": ACCENT, "underlay-opacity": 0.3, "underlay-padding": 8 * scale },
  },
  { selector: "node.chosen", style: { "underlay-shape": "ellipse" } },
];
