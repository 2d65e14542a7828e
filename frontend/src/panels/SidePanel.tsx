import { useState, type ReactNode } from "react";
import { offline } from "../api/offline";
import type { Extension } from "../extensions";
import type { Controls } from "../network/useExplorer";
import { Choice } from "../ui/Choice";
import { AboutRun } from "./AboutRun";
import { Compare } from "./Compare";
import { EdgeDetails } from "./EdgeDetails";
import { GeneDetails } from "./GeneDetails";
import { Modules } from "./Modules";
import "./panels.css";
import { Paths } from "./Paths";
import { Tables } from "./Tables";
import { WhatIf } from "./WhatIf";

interface SidePanelProps extends Controls {
  note?: string | null;
  credit?: string | null;
  extensions: Extension[];
}

export function SidePanel({ note, credit, extensions, ...props }: SidePanelProps) {
  const { about, network, selection, view, change } = props;
  const isLinks = network.relation === "links";
  const own = isLinks ? extensions : [];
  const tabs = own.flatMap((extension) => extension.tabs ?? []);
  const titles: Record<string, string> = {
    details: "Details",
    tables: "Tables",
    modules: "Modules",
    ...(!offline && isLinks && { compare: "Compare" }),
    ...(!offline && about.with_values && about.offers.includes("model") && { whatIf: "What if" }),
    ...Object.fromEntries(tabs.map(({ key, title }) => [key, title])),
  };
  const tab = view.tab && Object.hasOwn(titles, view.tab) ? view.tab : "details";
  const [opened, setOpened] = useState([tab]);
  if (!opened.includes(tab)) setOpened([...opened, tab]);
  // These hold the user's input, which must outlast a look at another tab.
  const kept = (key: string, content: ReactNode) =>
    (opened.includes(key) || (key === "compare" && view.compare)) &&
    key in titles && (
      <div key={key} className="panel" hidden={tab !== key}>
        {content}
      </div>
    );
  const { gene, edge } = selection;
  return (
    <aside className="side">
      <Choice
        look="tabs"
        label="Panels"
        titles={titles}
        value={tab}
        onChange={(tab) => change({ tab })}
      />
      {tab === "details" && (
        <div className="panel" key={`${network.relation} ${gene} ${edge}`} tabIndex={0}>
          {gene !== undefined ? (
            <GeneDetails {...props} gene={gene}>
              {own.map(
                ({ GeneEvidence: More }, at) => More && <More key={at} {...props} gene={gene} />,
              )}
            </GeneDetails>
          ) : edge !== undefined ? (
            <EdgeDetails {...props} edge={edge}>
              {own.map(
                ({ EdgeEvidence: More }, at) => More && <More key={at} {...props} edge={edge} />,
              )}
            </EdgeDetails>
          ) : view.path ? (
            <Paths {...props} />
          ) : (
            <AboutRun about={about} verdict={props.links.verdict} note={note} credit={credit} />
          )}
        </div>
      )}
      {tab === "tables" && <Tables {...props} />}
      {kept("modules", <Modules {...props} active={tab === "modules"} />)}
      {kept("compare", <Compare {...props} />)}
      {kept("whatIf", <WhatIf {...props} />)}
      {tabs.map(({ key, Panel }) => kept(key, <Panel {...props} active={tab === key} />))}
      {own.map(({ Marks }, at) => Marks && <Marks key={at} {...props} />)}
    </aside>
  );
}
