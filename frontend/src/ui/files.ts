export function save(content: BlobPart, name: string) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

type Cell = string | number | null | undefined;

const quoted = (cell: Cell) =>
  /[\t\r\n"]/.test(`${cell}`) ? `"${`${cell}`.replaceAll('"', '""')}"` : (cell ?? "");

export const toTsv = (headings: string[], rows: Cell[][]) =>
  [headings, ...rows].map((row) => `${row.map(quoted).join("\t")}\n`).join("");

/** Text files go up gzipped, which lets a whole collection of gene sets through. */
export async function packed(file: File) {
  if (/\.(gz|xlsx?)$/i.test(file.name)) return file;
  const stream = file.stream().pipeThrough(new CompressionStream("gzip"));
  return new File([await new Response(stream).blob()], file.name);
}
