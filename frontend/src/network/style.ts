/** How nodes and lines look, on the screen and in figures alike. */
import type { StylesheetJson } from "cytoscape";
import { ACCENT, mix } from "../ui/colors";
import type { Line, Node } from "./scene";

export interface Theme {
  paper: string;
  ink: string;
  node: string;
}

export const LIGHT: Theme = { paper: "#ffffff", ink: "#1b2529", node: "#4a5a62" };
export const DARK: Theme = { paper: "#171f22", ink: "#e4eaec", node: "#aebbc1" };
export const DASHES = { solid: [], dashed: [9, 5], dotted: [2.5, 3.5] };
export const PIN_WIDTH = 3;
const ARROW_SCALE = 1.1;

const looks = new Map<string, { color: string; width: number }>();

/** Weak lines are mixed with the paper: real transparency is slow to draw. */
export function lineLook({ color, strength, faded }: Line, { paper }: Theme) {
  const step = Math.round(36 * strength);
  const key = `${paper}${color}${faded}${step}`;
  let look = looks.get(key);
  if (!look) {
    look = {
      color: mix(paper, color, faded ? 0.13 : 0.3 + (0.7 * step) / 36),
      width: (7 + step) / 10,
    };
    looks.set(key, look);
  }
  return look;
}

export const nodeColor = ({ fill, faded }: Node, theme: Theme) =>
  mix(theme.paper, fill ?? theme.node, faded ? 0.2 : 1);

/** The length and the breadth of the arrowhead that Cytoscape.js draws. */
export const arrowSize = (width: number) =>
  0.3 * ARROW_SCALE * Math.max((13.37 * width) ** 0.9, 29);

export const stylesheet = (theme: Theme): StylesheetJson => [
  {
    selector: "node",
    style: { width: "data(size)", height: "data(size)", "background-color": "data(color)" },
  },
  { selector: "node.filled", style: { "border-width": 1, "border-color": theme.node } },
  { selector: "node.pinned", style: { "border-width": PIN_WIDTH, "border-color": theme.ink } },
  { selector: "node.factor", style: { shape: "diamond" } },
  {
    selector: "edge",
    style: {
      "curve-style": "straight",
      width: "data(width)",
      "line-color": "data(color)",
      "z-index": "data(layer)" as unknown as number,
    },
  },
  {
    selector: "edge.decided",
    style: {
      "target-arrow-shape": "triangle",
      "target-arrow-color": "data(color)",
      "arrow-scale": ARROW_SCALE,
    },
  },
  {
    selector: "edge.bent",
    style: { "curve-style": "unbundled-bezier", "control-point-distances": "data(bend)" },
  },
  ...(["dashed", "dotted"] as const).map((dash) => ({
    selector: `edge.${dash}`,
    style: { "line-style": "dashed" as const, "line-dash-pattern": DASHES[dash] },
  })),
  {
    selector: ".chosen",
    style: { "underlay-color": ACCENT, "underlay-opacity": 0.35, "underlay-padding": 8 },
  },
  { selector: "node.chosen", style: { "underlay-shape": "ellipse" } },
];
