import { useState, type ReactNode } from "react";
import type { Schemas } from "../api/client";
import { useAbout, useNetwork, type Relation, type Source } from "../api/results";
import { Header } from "../app/Header";
import { Waiting } from "../ui/states";
import { Explorer } from "./Explorer";

interface ResultProps {
  source: Source;
  trail?: ReactNode;
  credit?: string | null;
  view?: Schemas["View"];
}

/** Loads a finished run for the explorer. */
export function Result({ source, trail, credit, view = {} }: ResultProps) {
  const [relation, setRelation] = useState<Relation>(view.relation ?? "links");
  const about = useAbout(source);
  const links = useNetwork(source, "links");
  const network = useNetwork(source, relation);
  if (!about.data || !links.data || !network.data) {
    return (
      <>
        <Header trail={trail} guest={source.scope === "shared"} />
        <Waiting query={[about, links].find((query) => query.error) ?? network} />
      </>
    );
  }
  return (
    <Explorer
      source={source}
      trail={trail ?? `${about.data.dataset} (shared, read-only)`}
      credit={credit}
      view={view}
      about={about.data}
      links={links.data}
      network={network.data}
      relation={relation}
      onRelation={setRelation}
    />
  );
}
