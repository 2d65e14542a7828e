import type { Relation } from "../api/results";
import type { Picture } from "../extensions";
import { Choice } from "../ui/Choice";
import { Menu } from "../ui/Menu";
import { Select } from "../ui/Select";
import type { Drawing } from "./Drawing";
import { FilterMenu } from "./FilterMenu";
import type { Controls } from "./useExplorer";
import { propertiesOf } from "./useLooks";
import type { Viewing } from "./useView";

interface ToolbarProps extends Controls {
  viewing: Viewing;
  pictures: Picture[];
  drawing: () => Drawing | undefined;
}

const RELATIONS = { links: "Links", markov: "Markov relations", order: "Order relations" };
const LAYOUTS = { force: "Force", layered: "Layered", circular: "Circular" };

export function Toolbar({ viewing: { undo, redo }, pictures, drawing, ...controls }: ToolbarProps) {
  const { about, view, change } = controls;
  const titles = Object.fromEntries([
    ...Object.entries(RELATIONS).filter(([relation]) => about.tables.includes(relation)),
    ...pictures.map(({ key, title }) => [key, title] as const),
  ]);
  const show = (key: string) => {
    const relation = key in RELATIONS ? (key as Relation) : "links";
    const picture = key in RELATIONS ? undefined : key;
    const unframed = { zoom: undefined, center: undefined };
    // A threshold, a sign or a lag means something else for another relation.
    const afresh = { threshold: undefined, arranged: undefined, most: undefined };
    const unfiltered = { sign: undefined, arrows: undefined, lags: undefined };
    const same = relation === (view.relation ?? "links");
    change({ relation, picture, ...unframed, ...(!same && { ...afresh, ...unfiltered }) });
  };
  const zoomBy = (factor: number) => {
    const viewport = drawing()?.viewport;
    if (viewport) change({ ...viewport, zoom: Number((viewport.zoom * factor).toPrecision(4)) });
  };
  return (
    <div className="toolbar">
      {Object.keys(titles).length > 1 && (
        <Choice
          label="What to draw"
          titles={titles}
          value={view.picture ?? view.relation ?? "links"}
          onChange={show}
        />
      )}
      <FilterMenu {...controls} />
      <LookMenu {...controls} />
      <span className="grows" />
      <div className="segments" role="group" aria-label="History">
        <button disabled={!undo} onClick={undo} title="Ctrl+Z">
          Undo
        </button>
        <button disabled={!redo} onClick={redo} title="Ctrl+Shift+Z">
          Redo
        </button>
      </div>
      <div className="segments" role="group" aria-label="Zoom">
        <button aria-label="Zoom in" onClick={() => zoomBy(1.4)}>
          +
        </button>
        <button aria-label="Zoom out" onClick={() => zoomBy(1 / 1.4)}>
          −
        </button>
        <button onClick={() => change({ ...drawing()?.around() })}>Fit</button>
      </div>
    </div>
  );
}

function LookMenu({ about, view, change, reshape }: Controls) {
  const pins = Object.keys(view.pinned ?? {}).length;
  return (
    <Menu title="Appearance">
      <Choice
        label="Layout"
        titles={LAYOUTS}
        value={view.layout ?? "force"}
        onChange={(layout) => reshape({ layout })}
      />
      <Select
        label="Colour genes by"
        none="Nothing"
        titles={propertiesOf(about, false)}
        value={view.colour}
        onChange={(colour) => change({ colour })}
      />
      <Select
        label="Size genes by"
        none="Nothing"
        titles={propertiesOf(about, true)}
        value={view.size}
        onChange={(size) => change({ size })}
      />
      {about.offers.includes("hidden") && (
        <label className="row">
          <input
            type="checkbox"
            checked={view.factors ?? true}
            onChange={({ target }) => change({ factors: target.checked && undefined })}
          />
          Draw hidden factors
        </label>
      )}
      <p className="faint">Drag a gene to pin it. A new layout leaves pinned genes in place.</p>
      <div className="row">
        <button onClick={() => reshape({})}>Lay out again</button>
        <button disabled={!pins} onClick={() => change({ pinned: undefined, anchors: undefined })}>
          Unpin all
        </button>
      </div>
    </Menu>
  );
}
