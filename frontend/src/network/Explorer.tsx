import { useMemo, useState, type ReactNode } from "react";
import { resultUrl, type Network } from "../api/results";
import { Header } from "../app/Header";
import { extensionsFor } from "../extensions";
import { SidePanel } from "../panels/SidePanel";
import { ShareDialog } from "../share/ShareDialog";
import { Notice } from "../ui/states";
import { ConfidenceSlider } from "./ConfidenceSlider";
import { Downloads } from "./Downloads";
import { ActiveFilters } from "./FilterMenu";
import { GeneSearch } from "./GeneSearch";
import { NOUNS } from "./graph";
import { NetworkCanvas } from "./NetworkCanvas";
import { Toolbar } from "./Toolbar";
import { useExplorer, type Opened } from "./useExplorer";
import type { View } from "./view";

interface ExplorerProps extends Opened {
  trail: ReactNode;
  actions?: ReactNode;
  note?: string | null;
  credit?: string | null;
  loading: boolean;
}

export function Explorer({ trail, actions, note, credit, loading, ...opened }: ExplorerProps) {
  const { source, about, network, viewing } = opened;
  const { controls, canvas, pending, snapshot, drawing } = useExplorer(opened);
  const { view, change, threshold, shown, confident } = controls;
  const [dialog, setDialog] = useState<{ name: "share" | "download"; view: View }>();
  const close = () => setDialog(undefined);
  const extensions = useMemo(() => extensionsFor(about), [about]);
  const pictures = extensions.flatMap((extension) => extension.pictures ?? []);
  const picture = network.relation === "links" && pictures.find(({ key }) => key === view.picture);
  const owner = source.scope === "jobs";
  const fileUrl = (withValues: boolean) =>
    resultUrl(
      source,
      `network.html?with_values=${withValues}${controls.least === null ? "" : `&min_confidence=${controls.least}`}`,
    );
  const filtering = shown !== confident;

  return (
    <>
      <Header trail={trail} guest={!owner}>
        {actions}
        <GeneSearch
          network={network}
          label="Find a gene"
          onFind={(gene) => controls.onSelect({ gene })}
        />
        <button onClick={() => setDialog({ name: "download", view: snapshot() })}>Download</button>
        {owner && (
          <button
            className="primary"
            onClick={() => setDialog({ name: "share", view: snapshot() })}
          >
            Share
          </button>
        )}
      </Header>
      <main className="explorer">
        <h1 className="unseen">The network of {about.dataset}</h1>
        <div className="picture">
          {about.findings
            .filter(({ topic }) => topic === "few-samples")
            .map(({ text }) => (
              <p key={text} className="banner">
                {text}
              </p>
            ))}
          <Toolbar {...controls} viewing={viewing} pictures={pictures} drawing={drawing} />
          <ActiveFilters {...controls} />
          <div className="stage" aria-busy={loading || pending}>
            {picture ? (
              <picture.Stage {...controls} canvas={canvas} />
            ) : (
              <NetworkCanvas {...canvas} />
            )}
            {!shown.length && !canvas.lines?.length && !canvas.factors?.length && (
              <Empty network={network} threshold={threshold} filtered={confident.length > 0} />
            )}
          </div>
          <ConfidenceSlider
            network={network}
            threshold={threshold}
            confident={confident}
            passing={filtering ? shown.length : undefined}
            drawn={canvas.shown.length}
            onChange={(next) => change({ threshold: next ?? undefined })}
            onMost={(most) => controls.reshape({ most })}
          />
        </div>
        <SidePanel {...controls} note={note} credit={credit} extensions={extensions} />
      </main>
      {dialog?.name === "share" && (
        <ShareDialog job={source.id} view={dialog.view} fileUrl={fileUrl} onClose={close} />
      )}
      {dialog?.name === "download" && (
        <Downloads
          {...controls}
          view={dialog.view}
          credit={credit}
          sheets={canvas.sheets!}
          onClose={close}
        />
      )}
    </>
  );
}

interface EmptyProps {
  network: Network;
  threshold: number | null;
  filtered: boolean;
}

function Empty({ network, threshold, filtered }: EmptyProps) {
  const noun = NOUNS[network.relation];
  const nothing = threshold === null || !network.total;
  return (
    <div className="overlay">
      <Notice title={`No ${noun} to show`}>
        <p>
          {filtered
            ? `No ${noun} this confident passes the filters. Remove one, or move the slider to the left.`
            : !nothing
              ? `No ${noun} is this confident. Move the slider to the left.`
              : network.relation === "links"
                ? network.verdict
                : `No ${noun} is both confident and clear of chance.`}
        </p>
      </Notice>
    </div>
  );
}
