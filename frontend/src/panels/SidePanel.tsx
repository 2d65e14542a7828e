import { useState } from "react";
import type { Schemas } from "../api/client";
import type { Network, Source } from "../api/results";
import type { Selection } from "../network/graph";
import { Choice } from "../ui/Choice";
import { AboutRun } from "./AboutRun";
import { EdgeDetails } from "./EdgeDetails";
import { GeneDetails } from "./GeneDetails";
import { KnownNetwork } from "./KnownNetwork";
import "./panels.css";
import { Tables } from "./Tables";
import { WhatIf } from "./WhatIf";

export interface PanelProps {
  source: Source;
  about: Schemas["About"];
  network: Network;
  shown: number[];
  /** The confidence from which links enter the fitted model and the score. */
  least: number | null;
  selection: Selection;
  onSelect: (selection: Selection) => void;
}

interface SidePanelProps extends PanelProps {
  credit?: string | null;
  onFills: (fills?: Map<number, string>) => void;
}

type Tab = "details" | "tables" | "whatIf" | "known";

export function SidePanel({ credit, onFills, ...props }: SidePanelProps) {
  const [tab, setTab] = useState<Tab>("details");
  const titles = {
    details: "Details",
    tables: "Tables",
    ...(props.about.with_values && { whatIf: "What if" }),
    known: "Known network",
  };
  const picked = props.selection.length;
  return (
    <aside className="side">
      <Choice<Tab> look="tabs" label="Panels" titles={titles} value={tab} onChange={setTab} />
      {tab === "details" && (
        <div className="panel" key={props.selection.join()}>
          {picked === 0 && <AboutRun about={props.about} credit={credit} />}
          {picked === 1 && <GeneDetails {...props} />}
          {picked === 2 && <EdgeDetails {...props} />}
        </div>
      )}
      {tab === "tables" && <Tables {...props} />}
      {/* These two hold the user's input, which must outlast a look at another tab. */}
      <div className="panel" hidden={tab !== "whatIf"}>
        <WhatIf {...props} onFills={onFills} />
      </div>
      <div className="panel" hidden={tab !== "known"}>
        <KnownNetwork {...props} />
      </div>
    </aside>
  );
}
