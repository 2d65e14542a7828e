/** What can be said about a picture, beyond which edges it holds. Colours are hex or rgb(). */

/** How one edge departs from its usual look. */
export interface Paint {
  color?: string;
  /** From 0 to 1. Sets the width and the opacity, as the confidence usually does. */
  strength?: number;
  dash?: "solid" | "dashed" | "dotted";
  arrow?: boolean;
}

export interface LegendEntry {
  mark: "line" | "dashed" | "dotted" | "arrow" | "wedge" | "dot" | "sizes" | "diamond";
  color: string;
  text: string;
  /** The title of the property, if this is one of its categories. It may be empty. */
  categoryOf?: string;
}

/** Something unmeasured that acts on genes, drawn as a diamond. */
export interface Factor {
  label: string;
  /** A line to each gene. The sign sets its colour, and the size (up to 1) its width. */
  loadings: { gene: number; weight: number }[];
}
