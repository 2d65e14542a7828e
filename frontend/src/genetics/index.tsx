import type { Extension } from "../extensions";
import { conditionsOf } from "./changes";
import { ChangeTable } from "./ChangeTable";
import { BothWeights, EdgeMarkers, GeneMarkers } from "./Evidence";
import { Differences, SideBySide } from "./Pictures";

export const genetics: Extension[] = [
  {
    applies: (about) => conditionsOf(about) !== undefined,
    EdgeEvidence: BothWeights,
    tabs: [{ key: "changes", title: "Changes", Panel: ChangeTable }],
    pictures: [
      { key: "side-by-side", title: "Side by side", Stage: SideBySide },
      { key: "differences", title: "Differences", Stage: Differences },
    ],
  },
  {
    applies: (about) => about.offers.includes("genotypes"),
    EdgeEvidence: EdgeMarkers,
    GeneEvidence: GeneMarkers,
  },
];
