import { useMemo, useRef, useState, type ReactNode } from "react";
import type { Schemas } from "../api/client";
import type { Network, Relation, Source } from "../api/results";
import { Header } from "../app/Header";
import { SidePanel } from "../panels/SidePanel";
import { ShareDialog } from "../share/ShareDialog";
import { Choice } from "../ui/Choice";
import { Notice } from "../ui/states";
import { ConfidenceSlider } from "./ConfidenceSlider";
import { Downloads } from "./Downloads";
import type { Drawing } from "./Drawing";
import { GeneSearch } from "./GeneSearch";
import { drawnEdges, ends, NOUNS, shownEdges, type Selection } from "./graph";
import { Legend } from "./Legend";
import { NetworkCanvas } from "./NetworkCanvas";
import { useLayout } from "./useLayout";
import { fromView, toView } from "./view";

interface ExplorerProps {
  source: Source;
  trail: ReactNode;
  credit?: string | null;
  view: Schemas["View"];
  about: Schemas["About"];
  links: Network;
  /** The relation on show, which lags behind `relation` while that loads. */
  network: Network;
  relation: Relation;
  onRelation: (relation: Relation) => void;
}

const RELATIONS = { links: "Links", markov: "Markov relations", order: "Order relations" };

export function Explorer(props: ExplorerProps) {
  const { source, about, links, network } = props;
  const [opening] = useState(() => fromView(network, props.view));
  const [chosen, setChosen] = useState<Partial<Record<Relation, number | null>>>({
    [network.relation]: opening.threshold,
  });
  const thresholdOf = (of: Network) => chosen[of.relation] ?? of.threshold;
  const threshold = thresholdOf(network);
  const [selection, setSelection] = useState(opening.selection);
  const [fills, setFills] = useState<Map<number, string>>();
  const [sharing, setSharing] = useState<Schemas["View"]>();
  const drawingRef = useRef<Drawing>(null);
  const shown = useMemo(() => shownEdges(network, threshold), [network, threshold]);
  const drawn = useMemo(() => drawnEdges(network, shown, selection), [network, shown, selection]);
  const main = useMemo(() => shownEdges(network, network.threshold), [network]);
  const layout = useLayout(source.id, network, main, { given: opening.positions });
  const owner = source.scope === "jobs";

  const goTo = (genes: Selection) => {
    setSelection(genes);
    const around = drawnEdges(network, shown, genes)
      .map((edge) => ends(network, edge))
      .filter((pair) => pair.includes(genes[0]!));
    drawingRef.current?.fit(genes.length === 1 ? [...genes, ...around.flat()] : genes);
  };
  const share = () => {
    const viewport = drawingRef.current?.viewport;
    setSharing(toView(network, { threshold, positions: layout.positions, viewport, selection }));
  };

  return (
    <>
      <Header trail={props.trail} guest={!owner}>
        <GeneSearch network={network} label="Find a gene" onFind={(gene) => goTo([gene])} />
        <Downloads source={source} withValues={about.with_values} least={thresholdOf(links)} />
        {owner && (
          <button className="primary" onClick={share}>
            Share
          </button>
        )}
      </Header>
      <main className="explorer">
        <div className="picture">
          {about.findings
            .filter(({ topic }) => topic === "few-samples")
            .map(({ text }) => (
              <p key={text} className="banner">
                {text}
              </p>
            ))}
          <div className="stage" aria-busy={props.relation !== network.relation}>
            <NetworkCanvas
              network={network}
              layout={layout}
              shown={drawn}
              selection={selection}
              fills={fills}
              viewport={opening.viewport}
              onSelect={setSelection}
              ref={drawingRef}
            />
            <div className="corner">
              <Choice
                label="What to draw"
                titles={RELATIONS}
                value={props.relation}
                onChange={props.onRelation}
              />
            </div>
            {!shown.length && <Empty network={network} threshold={threshold} />}
            <Legend network={network} predicted={fills !== undefined} />
          </div>
          <ConfidenceSlider
            network={network}
            threshold={threshold}
            shown={shown}
            drawn={drawn.length}
            onChange={(next) => setChosen({ ...chosen, [network.relation]: next })}
          />
        </div>
        <SidePanel
          source={source}
          about={about}
          credit={props.credit}
          network={network}
          shown={shown}
          least={thresholdOf(links)}
          selection={selection}
          onSelect={goTo}
          onFills={setFills}
        />
      </main>
      {sharing && (
        <ShareDialog job={source.id} view={sharing} onClose={() => setSharing(undefined)} />
      )}
    </>
  );
}

function Empty({ network, threshold }: { network: Network; threshold: number | null }) {
  const noun = NOUNS[network.relation];
  const explained = network.relation === "links" && (threshold === null || !network.total);
  return (
    <div className="overlay">
      <Notice title={`No ${noun} to show`}>
        <p>
          {explained
            ? network.verdict
            : threshold === null || !network.total
              ? `No ${noun} is both confident and clear of chance.`
              : `No ${noun} is this confident. Move the slider to the left.`}
        </p>
      </Notice>
    </div>
  );
}
