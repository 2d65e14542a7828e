import type { Figure } from "./shapes";
import { toSvg } from "./svg";

/** 600 dots to the inch across a journal's page of 18 cm. */
const PRINT_WIDTH = 4250;
/** The most that every browser's canvas holds. */
const MOST_PIXELS = 16_000_000;

export async function toPng(figure: Figure) {
  const { width, height } = figure;
  const scale = Math.min(Math.max(PRINT_WIDTH / width, 2), Math.sqrt(MOST_PIXELS / width / height));
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([toSvg(figure)], { type: "image/svg+xml" }));
  await image.decode();
  const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return withResolution(await canvas.convertToBlob());
}

/** A pHYs chunk that says 600 dpi (23,622 dots to the metre), with its checksum. */
const RESOLUTION = Uint8Array.from(
  "000000097048597300005c4600005c460114944341".match(/../g)!,
  (pair) => parseInt(pair, 16),
);
const HEADER_BYTES = 33;

const withResolution = (png: Blob) =>
  new Blob([png.slice(0, HEADER_BYTES), RESOLUTION, png.slice(HEADER_BYTES)]);
