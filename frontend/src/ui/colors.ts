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

/** White at 0, and the full colour of the sign from ±1 on. */
export function diverging(value: number) {
  const full = value > 0 ? UP : DOWN;
  const share = Math.min(Math.abs(value), 1);
  const mix = (at: number) =>
    Math.round(255 + share * (parseInt(full.slice(at, at + 2), 16) - 255));
  return `rgb(${mix(1)},${mix(3)},${mix(5)})`;
}
