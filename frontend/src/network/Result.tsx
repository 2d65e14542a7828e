import { useState, type ReactNode } from "react";
import type { Schemas } from "../api/client";
import { useAbout, useNetwork, type Source } from "../api/results";
import { Header } from "../app/Header";
import { Waiting } from "../ui/states";
import { Explorer } from "./Explorer";
import { useView } from "./useView";
import { withoutBlanks } from "./view";

interface ResultProps {
  source: Source;
  trail?: ReactNode;
  /** What the owner can do to the run, and has noted about it. */
  actions?: ReactNode;
  note?: string | null;
  credit?: string | null;
  view?: Schemas["View"];
}

/** A narrower screen zooms out, to hold what the sender saw. */
const NARROWEST_STAGE = 800;

/** Loads a finished run for the explorer. */
export function Result({ source, trail, view = {}, ...described }: ResultProps) {
  const [opening] = useState(() => {
    const scale = Math.min(1, innerWidth / NARROWEST_STAGE);
    return withoutBlanks({ ...view, zoom: view.zoom && view.zoom * scale });
  });
  const viewing = useView(opening);
  const about = useAbout(source);
  const wished = viewing.view.relation ?? "links";
  const relation = about.data?.tables.includes(wished) === false ? "links" : wished;
  const links = useNetwork(source, "links");
  const network = useNetwork(source, relation, { keep: true, enabled: about.isSuccess });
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
      {...described}
      about={about.data}
      links={links.data}
      network={network.data}
      loading={network.isPlaceholderData}
      opening={opening}
      viewing={viewing}
    />
  );
}
