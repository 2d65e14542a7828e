export const count = (number: number, noun: string) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const fixed = (value: number | null | undefined, digits = 2) =>
  value == null ? "–" : (Number(value.toFixed(digits)) || 0).toFixed(digits).replace("-", "−");

export const figures = (value: number) =>
  String(Math.abs(value) < 100 ? Number(value.toPrecision(4)) : Number(value.toFixed(2))).replace(
    "-",
    "−",
  );

export const percent = (share: number | null | undefined) =>
  share == null ? "–" : share > 0 && share < 0.005 ? "< 1%" : `${Math.round(share * 100)}%`;

export function duration(seconds: number) {
  if (seconds < 60) return `${Math.max(1, Math.round(seconds))} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

export const moment = (seconds: number) =>
  new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const probability = (p?: number | null) =>
  p == null ? "–" : p < 0.001 ? p.toExponential(0).replace("-", "−") : p.toFixed(3);

/** A name such as `weight_1`, as a heading. */
export const titled = (name: string) =>
  name[0]!.toUpperCase() + name.slice(1).replace(/[_-]/g, " ");
