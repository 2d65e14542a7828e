import { expect, test } from "vitest";
import { kindOf, usualLeast } from "./changes";

const further = {
  weight_1: [0, 0.8, 0.5, 0.9],
  weight_2: [0.7, 0.05, -0.5, 0],
  change: [1, 0.9, 0.6, 0.2],
  change_chance: [0.01, 0.02, 0.2, 0.7],
};

test("an edge differs only from the threshold on", () => {
  const kinds = (least: number | null) => [0, 1, 2, 3].map((e) => kindOf({ further }, e, least));
  expect(kinds(0.5)).toEqual(["gained", "lost", "changed", "same"]);
  expect(kinds(null)).toEqual(["same", "same", "same", "same"]);
});

test("the threshold rises until chance is low", () => {
  expect(usualLeast({ further })).toBe(0.9);
  expect(usualLeast({ further: { ...further, change_chance: [0, 0, 0, 1] } })).toBe(0.5);
  expect(usualLeast({ further: { ...further, change_chance: [1, 1, 1, 1] } })).toBeNull();
});
