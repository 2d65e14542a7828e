/** Orange and blue stay apart under every common kind of colour blindness. All suit both themes. */
export const UP = "#c8571b";
export const DOWN = "#2a7cc2";
export const NEUTRAL = "#74838c";
export const ACCENT = "#178a83";

/** Okabe and Ito's colours for colour-blind readers, then two of Tol's. */
export const CATEGORIES = [
  "#0072b2",
  "#e69f00",
  "#009e73",
  "#cc79a7",
  "#56b4e9",
  "#d55e00",
  "#d9cb2a",
  "#8e5bc4",
  "#999933",
];

/** Red, green and blue, of a colour written as #rrggbb or rgb(r,g,b). */
export const channels = (color: string) =>
  color.startsWith("#")
    ? [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16))
    : color
        .match(/[\d.]+/g)!
        .slice(0, 3)
        .map(Number);

/** `from` at a share of 0, and `to` at 1. */
export function mix(from: string, to: string, share: number) {
  const end = channels(to);
  const mixed = channels(from).map((value, at) => Math.round(value + share * (end[at]! - value)));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

/** White at 0, and the full colour of the sign from ±1 on. */
export const diverging = (value: number) =>
  mix("#ffffff", value > 0 ? UP : DOWN, Math.min(Math.abs(value), 1));
