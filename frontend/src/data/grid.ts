/** Columns of text, the first of which names the samples. */
export type Grid = { name: string; cells: string[] }[];

/** Write a block copied from a spreadsheet, from one cell on. The samples' names stay. */
export function pasteInto(grid: Grid, column: number, row: number, text: string): Grid {
  const block = text
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .map((line) => line.split("\t"));
  return grid.map(({ name, cells }, at) => ({
    name,
    cells: cells.map((cell, line) => block[line - row]?.[at - column] ?? cell),
  }));
}

export function toTsv(grid: Grid, included: boolean[]) {
  const line = (cells: string[]) =>
    cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join("\t");
  const columns = [
    ...grid,
    { name: "include", cells: included.map((kept) => (kept ? "yes" : "no")) },
  ];
  const rows = included.map((_, row) => columns.map(({ cells }) => cells[row]!));
  return [columns.map(({ name }) => name), ...rows].map(line).join("\n");
}
