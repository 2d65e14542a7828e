/** One page in the fonts that every PDF reader has, so that the text stays text. */
import { channels } from "../../ui/colors";
import { FONT_SIZE } from "../labels";
import type { Figure, Shape } from "./shapes";
import { short } from "./svg";

const POINTS_PER_PIXEL = 0.75;
const FONTS = ["Helvetica", "Helvetica-Bold", "Symbol"];
const LATIN = new TextDecoder("windows-1252").decode(Uint8Array.from(Array(256).keys()));
/** In the order of the letters that stand for them in the font Symbol. */
const GREEK = "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ";
const SYMBOLS: Record<string, number> = { "−": 45, "′": 162, "≤": 163, "→": 174, "≥": 179 };
/** Where the handles of a quarter circle stand. */
const KAPPA = 0.5523;

const numbers = (...values: number[]) => values.map(short).join(" ");
const rgb = (color: string) =>
  channels(color)
    .map((value) => (value / 255).toFixed(3))
    .join(" ");

function lettered(text: string, bold: boolean) {
  const runs: { font: number; codes: string }[] = [];
  for (const letter of text.normalize()) {
    const latin = LATIN.indexOf(letter);
    const symbol = GREEK.includes(letter) ? 65 + GREEK.indexOf(letter) : SYMBOLS[letter];
    const [font, code] = latin >= 0 ? [Number(bold), latin] : [2, symbol];
    if (code === undefined) {
      throw new Error(
        `The standard fonts of PDF lack the letter “${letter}” of ${text}. Download the SVG, which holds any letter.`,
      );
    }
    if (runs.at(-1)?.font !== font) runs.push({ font, codes: "" });
    runs.at(-1)!.codes += code.toString(16).padStart(2, "0");
  }
  return runs.map(({ font, codes }) => `/F${font} ${FONT_SIZE} Tf <${codes}> Tj`).join(" ");
}

function drawn(shape: Shape) {
  const color = rgb(shape.color);
  switch (shape.kind) {
    case "text":
      return `${color} rg BT 1 0 0 -1 ${numbers(...shape.at)} Tm ${lettered(shape.text, shape.bold)} ET`;
    case "polygon":
      return `${color} rg ${shape.points.map((at, i) => `${numbers(...at)} ${i ? "l" : "m"}`).join(" ")} f`;
    case "line": {
      const [from, bend, to] = [shape.points[0]!, shape.points[1]!, shape.points.at(-1)!];
      const handle = (end: number[]) => end.map((value, axis) => (value + 2 * bend[axis]!) / 3);
      const rest =
        shape.points.length > 2
          ? `${numbers(...handle(from), ...handle(to), ...to)} c`
          : `${numbers(...to)} l`;
      return `${color} RG ${short(shape.width)} w [${numbers(...shape.dash)}] 0 d ${numbers(...from)} m ${rest} S`;
    }
    case "circle": {
      const { at, radius, rim } = shape;
      const quarters = [0, 1, 2, 3].map((quarter) => {
        const [cos, sin] = [Math.cos, Math.sin].map((of) => radius * of((quarter * Math.PI) / 2));
        const turned = (x: number, y: number) => [
          at[0] + x * cos! - y * sin!,
          at[1] + x * sin! + y * cos!,
        ];
        return `${numbers(...turned(1, KAPPA), ...turned(KAPPA, 1), ...turned(0, 1))} c`;
      });
      const paint = rim ? `${rgb(rim[0])} RG ${short(rim[1])} w [] 0 d ` : "";
      return `${color} rg ${paint}${numbers(at[0] + radius, at[1])} m ${quarters.join(" ")} ${rim ? "b" : "f"}`;
    }
  }
}

export function toPdf({ width, height, groups }: Figure) {
  const [wide, high] = [width * POINTS_PER_PIXEL, height * POINTS_PER_PIXEL];
  const content = [
    `${numbers(POINTS_PER_PIXEL, 0, 0, -POINTS_PER_PIXEL, 0, high)} cm`,
    ...groups.flatMap(({ shapes, clip }) => [
      clip ? `q ${numbers(...clip)} re W n` : "q",
      ...shapes.map(drawn),
      "Q",
    ]),
  ].join("\n");
  const fonts = FONTS.map((_, font) => `/F${font} ${5 + font} 0 R`).join(" ");
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${numbers(wide, high)}] /Contents 4 0 R /Resources << /Font << ${fonts} >> >> >>`,
    `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    ...FONTS.map(
      (name) =>
        `<< /Type /Font /Subtype /Type1 /BaseFont /${name}${name === "Symbol" ? "" : " /Encoding /WinAnsiEncoding"} >>`,
    ),
  ];
  let [file, places] = ["%PDF-1.4\n", "0000000000 65535 f \n"];
  objects.forEach((object, index) => {
    places += `${`${file.length}`.padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  });
  const size = objects.length + 1;
  return `${file}xref\n0 ${size}\n${places}trailer\n<< /Size ${size} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`;
}
