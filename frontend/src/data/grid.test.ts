import { expect, test } from "vitest";
import { pasteInto, toTsv } from "./grid";

const grid = [
  { name: "sample", cells: ["a", "b", "c"] },
  { name: "batch", cells: ["", "", ""] },
];

test("a pasted block fills cells from the focused one, and stops at the edges", () => {
  const pasted = pasteInto(grid, 1, 1, "x\tspill\r\ny\r\nz\r\n");
  expect(pasted.map(({ cells }) => cells)).toEqual([
    ["a", "b", "c"],
    ["", "x", "y"],
  ]);
});

test("the sheet keeps unticked samples, and quotes as text", () => {
  const text = toTsv(pasteInto(grid, 1, 0, '5" dish'), [true, false, true]);
  expect(text.split("\n")).toEqual([
    '"sample"\t"batch"\t"include"',
    '"a"\t"5"" dish"\t"yes"',
    '"b"\t""\t"no"',
    '"c"\t""\t"yes"',
  ]);
});
