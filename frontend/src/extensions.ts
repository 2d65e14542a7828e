/** What a family of methods adds to the explorer. */
import type { ComponentType } from "react";
import type { Schemas } from "./api/client";
import type { Network, Source } from "./api/results";
import { genetics } from "./genetics";
import type { Factor, LegendEntry } from "./network/marks";
import type { NetworkCanvasProps } from "./network/NetworkCanvas";
import { time } from "./time";

export type { Factor, LegendEntry, Paint } from "./network/marks";

/** A gene is a place in `network.genes`, and an edge a row of `network`. At most one is set. */
export interface Selection {
  gene?: number;
  edge?: number;
}

/** The callbacks never change. Called with nothing, each takes its marks off the picture. */
export interface PanelProps {
  source: Source;
  about: Schemas["About"];
  /** For an extension, always the links. */
  network: Network;
  /** The rows that pass the threshold and the filters, best first. */
  shown: number[];
  /** The threshold of the links, for a route's `min_confidence`. */
  least: number | null;
  selection: Selection;
  onSelect: (selection: Selection) => void;
  /** Draw these rows, fade the others, and bring them into view. */
  onHighlight: (edges?: number[]) => void;
  /** Colour genes. Without a `legend`, the colours are explained as a predicted rise or fall. */
  onFills: (fills?: Map<number, string>, legend?: LegendEntry[]) => void;
  onFactors: (factors?: Factor[]) => void;
}

export interface Tab {
  key: string;
  title: string;
  /** Mounted when first opened, and kept, so that its input outlasts a look at another tab. */
  Panel: ComponentType<PanelProps & { active: boolean }>;
}

export interface Picture {
  key: string;
  title: string;
  /**
   * Fills the stage, which is a flex row, with one or more of
   * `<NetworkCanvas {...canvas} paint={...} legend={...} title="..." />`.
   * They pan and zoom together, and the exported figure holds them side by side.
   */
  Stage: ComponentType<PanelProps & { canvas: NetworkCanvasProps }>;
}

export interface Extension {
  applies: (about: Schemas["About"]) => boolean;
  EdgeEvidence?: ComponentType<PanelProps & { edge: number }>;
  GeneEvidence?: ComponentType<PanelProps & { gene: number }>;
  /** Mounted for as long as the links are on show. It renders nothing, and only calls back. */
  Marks?: ComponentType<PanelProps>;
  tabs?: Tab[];
  pictures?: Picture[];
}

export const extensionsFor = (about: Schemas["About"]) =>
  [...time, ...genetics].filter((extension) => extension.applies(about));
