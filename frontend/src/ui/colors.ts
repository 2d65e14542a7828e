/** Orange and blue stay apart under every common kind of colour blindness. */
export const UP = "#c8571b";
export const DOWN = "#1f6fb2";
export const NEUTRAL = "#66757f";
export const ACCENT = "#0f6b66";
export const INK = "#1b2529";

/** White at 0, and the full colour of the sign from ±1 on. */
export function diverging(value: number) {
  const full = value > 0 ? UP : DOWN;
  const share = Math.min(Math.abs(value), 1);
  const mix = (at: number) =>
    Math.round(255 + share * (parseInt(full.slice(at, at + 2), 16) - 255));
  return `rgb(${mix(1)},${mix(3)},${mix(5)})`;
}
