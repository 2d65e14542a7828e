/** How a result is being looked at. The address bar, share links and HTML files all hold this. */
import type { Schemas } from "../api/client";

export type View = { [Key in keyof Schemas["View"]]?: NonNullable<Schemas["View"][Key]> };
export type Point = [number, number];

type Check = (value: unknown) => boolean;
const text: Check = (value) => typeof value === "string";
const share: Check = (value) => typeof value === "number" && value >= 0 && value <= 1;
const positive: Check = (value) => typeof value === "number" && value > 0;
const listOf = (check: Check) => (value: unknown) => Array.isArray(value) && value.every(check);
const point: Check = (value) => listOf(Number.isFinite)(value) && (value as Point).length === 2;
const points: Check = (value) => value instanceof Object && Object.values(value).every(point);
const oneOf =
  (...choices: unknown[]): Check =>
  (value) =>
    choices.includes(value);

/** Positions are not here: the same view always gives the same layout. */
const IN_ADDRESS: Record<Exclude<keyof View, "positions">, Check> = {
  relation: oneOf("links", "markov", "order"),
  picture: text,
  threshold: share,
  sign: oneOf("positive", "negative"),
  arrows: oneOf("decided", "undecided"),
  lags: listOf(Number.isInteger),
  genes: listOf(text),
  focus: listOf(text),
  path: listOf(text),
  follow: oneOf(true, false),
  most: positive,
  layout: oneOf("force", "layered", "circular"),
  arranged: share,
  anchors: points,
  pinned: points,
  colour: text,
  size: text,
  factors: oneOf(true, false),
  zoom: positive,
  center: point,
  selection: listOf(text),
  lag: Number.isInteger,
  tab: text,
  compare: text,
};

export const withoutBlanks = (view: Schemas["View"]): View =>
  Object.fromEntries(Object.entries(view).filter(([, value]) => value != null));

export const toAddress = (view: View) =>
  new URLSearchParams(
    Object.entries(view).flatMap(([key, value]) =>
      key in IN_ADDRESS && value !== undefined
        ? [[key, typeof value === "string" ? value : JSON.stringify(value)]]
        : [],
    ),
  ).toString();

/** What cannot be read, as in an address that was cut short, is left out. */
export function fromAddress(address: string): View {
  const given = new URLSearchParams(address.replace(/^#/, ""));
  const read = (value: string | null): unknown => {
    try {
      return JSON.parse(value ?? "null");
    } catch {
      return value;
    }
  };
  return Object.fromEntries(
    Object.entries(IN_ADDRESS).flatMap(([key, check]) => {
      const value = read(given.get(key));
      return check(value) ? [[key, value]] : [];
    }),
  );
}

export const NO_FILTERS: View = {
  sign: undefined,
  arrows: undefined,
  lags: undefined,
  genes: undefined,
  focus: undefined,
  path: undefined,
  follow: undefined,
};

/** A change that shapes the picture anew, by the edges at `threshold`, and fits it into view. */
export const reshaped = (view: View, change: View, threshold: number | null): View => ({
  arranged: threshold ?? undefined,
  anchors: view.pinned,
  zoom: undefined,
  center: undefined,
  ...change,
});
