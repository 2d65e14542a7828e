import { FONT_SIZE } from "../labels";
import type { Figure, Shape } from "./shapes";

export const short = (value: number) => `${Math.round(value * 100) / 100}`;

const escaped = (text: string) =>
  text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`).replace(/\p{Cc}/gu, " ");

export function svgShape(shape: Shape) {
  const color = escaped(shape.color);
  if (shape.kind === "line" || shape.kind === "polygon") {
    const [first, ...rest] = shape.points.map((point) => point.map(short).join(","));
    if (shape.kind === "polygon") {
      return `<polygon points="${first} ${rest.join(" ")}" fill="${color}"/>`;
    }
    const dash = shape.dash.length ? ` stroke-dasharray="${shape.dash.map(short).join(" ")}"` : "";
    const path = `M${first}${rest.length > 1 ? "Q" : "L"}${rest.join(" ")}`;
    return `<path d="${path}" fill="none" stroke="${color}" stroke-width="${short(shape.width)}"${dash}/>`;
  }
  const [x, y] = shape.at.map(short);
  if (shape.kind === "text") {
    const weight = shape.bold ? ' font-weight="bold"' : "";
    return `<text x="${x}" y="${y}" fill="${color}"${weight}>${escaped(shape.text)}</text>`;
  }
  const rim = shape.rim ? ` stroke="${shape.rim[0]}" stroke-width="${short(shape.rim[1])}"` : "";
  return `<circle cx="${x}" cy="${y}" r="${short(shape.radius)}" fill="${color}"${rim}/>`;
}

/** Arrowheads are polygons and not markers, which drawing programs lose or recolour. */
export function toSvg({ width, height, groups }: Figure) {
  const parts = groups.flatMap(({ name, shapes, clip }, index) => {
    const [x, y, wide, high] = clip?.map(short) ?? [];
    const box = `<rect x="${x}" y="${y}" width="${wide}" height="${high}"/>`;
    return [
      ...(clip ? [`<clipPath id="clip-${index}">${box}</clipPath>`] : []),
      `<g id="${name}-${1 + (index >> 2)}"${clip ? ` clip-path="url(#clip-${index})"` : ""}>`,
      ...shapes.map(svgShape),
      "</g>",
    ];
  });
  return [
    '<?xml version="1.0" encoding="utf-8"?>',
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="Arial, Helvetica, sans-serif" font-size="${FONT_SIZE}">`,
    `<rect width="${width}" height="${height}" fill="#ffffff"/>`,
    ...parts,
    "</svg>\n",
  ].join("\n");
}
