import cytoscape, { type Core, type ElementDefinition, type EventObject } from "cytoscape";
import type { Selection } from "../extensions";
import { cleared, lineAt, paintLines } from "./backdrop";
import type { Pair } from "./forces";
import { fontOf, placeLabels, type Frame, type Label } from "./labels";
import { bounds } from "./packing";
import type { Line, Node, Scene } from "./scene";
import { lineLook, nodeColor, stylesheet, type Theme } from "./style";

export interface Viewport {
  zoom: number;
  /** The point in the middle of the view, which holds for a window of any size. */
  center: Pair;
}

export interface Listeners {
  onSelect?: (selection: Selection) => void;
  onMove?: (gene: number, at: Pair) => void;
  onViewport?: (viewport: Viewport) => void;
}

const MARGIN = 34;
const [FARTHEST, CLOSEST_FIT, CLOSEST] = [0.04, 1.25, 4];
/** Changes made in one task, so that a large picture never blocks the page. */
const SLICE = 400;
const MOST_ELEMENT_LINES = 250;

/** The only code that touches Cytoscape.js. Labels and the weakest lines have their own canvases. */
export class Drawing {
  listeners: Listeners = {};
  scene: Scene = { nodes: [], lines: [] };
  private readonly cy: Core;
  private readonly drawn = new Map<string, Node | Line>();
  private labels: Label[] = [];
  private rest?: number;
  private frameAsked = 0;
  private painted: Scene = this.scene;
  /** The frame for which labels and backdrop were last drawn. */
  private decorated = "";

  constructor(
    private readonly container: HTMLElement,
    private readonly backdrop: HTMLCanvasElement,
    private readonly lettering: HTMLCanvasElement,
    private readonly theme: Theme,
  ) {
    const cy = (this.cy = cytoscape({
      container,
      style: stylesheet(theme),
      minZoom: FARTHEST,
      maxZoom: CLOSEST,
      autounselectify: true,
      boxSelectionEnabled: false,
    }));
    const drawnAs = (event: EventObject) =>
      this.drawn.get((event.target as cytoscape.SingularData).id())!;
    cy.on("tap", (event) => {
      const { x, y } = event.renderedPosition;
      const label = this.labels.find(
        (label) => x >= label.x && x <= label.x + label.width && Math.abs(label.y - 4 - y) < 6,
      );
      const hit =
        event.target === cy
          ? (label ?? lineAt(backdrop, this.painted, this.frame, theme, [x, y]))
          : drawnAs(event);
      if (hit && "gene" in hit) this.listeners.onSelect?.(hit.gene < 0 ? {} : { gene: hit.gene });
      else this.listeners.onSelect?.({ edge: hit?.edge });
    });
    cy.on("drag dragfree", "node", (event) => {
      const { x, y } = (event.target as cytoscape.NodeSingular).position();
      const node = drawnAs(event) as Node;
      node.at = [Math.round(x), Math.round(y)];
      this.decorated = "";
      if (event.type === "dragfree" && node.gene >= 0) this.listeners.onMove?.(node.gene, node.at);
    });
    let pending: number | undefined;
    cy.on("dragpan scrollzoom pinchzoom", () => {
      clearTimeout(pending);
      pending = window.setTimeout(
        () => cy.destroyed() || this.listeners.onViewport?.(this.viewport),
        120,
      );
    });
    cy.on("render", () => this.decorate());
  }

  destroy() {
    this.pause();
    this.cy.destroy();
  }

  show(scene: Scene) {
    this.scene = scene;
    const wanted = new Map<string, Node | Line>(scene.nodes.map((node) => [`${node.gene}`, node]));
    const anyFaded = scene.lines.some((line) => line.faded);
    const lines = scene.lines.filter((line, place) => {
      const element = place < MOST_ELEMENT_LINES || line.chosen || (anyFaded && !line.faded);
      if (element) wanted.set(line.id, line);
      return !element;
    });
    this.painted = { nodes: scene.nodes, lines };
    this.decorated = "";
    this.container.dataset.lines = `${scene.lines.length}`;
    this.approach(wanted);
  }

  /** Change only what differs from the picture as it is, and no more than a slice in one frame. */
  private approach(wanted: Map<string, Node | Line>) {
    const { cy, drawn } = this;
    const gone = cy.collection();
    const added: ElementDefinition[] = [];
    let budget = SLICE;
    const stale = [...drawn].filter(([id, old]) => {
      const now = wanted.get(id);
      return !now || ("ends" in old && differ(old.ends, (now as Line).ends));
    });
    // Lines go first, so that none is taken along by its gene.
    for (const [id] of stale.sort(([, a], [, b]) => +("gene" in a) - +("gene" in b))) {
      if (budget-- <= 0) break;
      gone.merge(cy.getElementById(id));
      drawn.delete(id);
    }
    cy.batch(() => {
      if (gone.nonempty()) gone.remove();
      for (const [id, part] of wanted) {
        const old = drawn.get(id);
        if (!old || !alike(old, part)) {
          if (budget-- <= 0) break;
          const { data, classes, position } = this.define(id, part);
          if (!old) added.push({ data, classes, position });
          else {
            const element = cy.getElementById(id).data(data).classes(classes);
            if (position) (element as cytoscape.NodeSingular).position(position);
          }
        }
        drawn.set(id, part);
      }
      if (added.length) cy.add(added);
    });
    this.container.dataset.drawing = `${budget < 0}`;
    this.pause();
    this.frameAsked = requestAnimationFrame(() => {
      this.decorate();
      if (budget < 0) this.rest = window.setTimeout(() => this.approach(wanted));
    });
  }

  private pause() {
    cancelAnimationFrame(this.frameAsked);
    clearTimeout(this.rest);
  }

  private define(id: string, part: Node | Line) {
    const named = (flags: Record<string, unknown>) =>
      Object.keys(flags).filter((key) => flags[key]);
    if ("gene" in part) {
      const { label, size, fill, pinned, chosen, gene, at, faded } = part;
      return {
        data: { id, label, size, fill: fill ?? null, color: nodeColor(part, this.theme) },
        classes: named({ filled: fill && !faded, pinned, chosen, factor: gene < 0 }),
        position: { x: at[0], y: at[1] },
      };
    }
    const { ends, bend, arrow, chosen, dash, faded, strength } = part;
    const layer = faded ? 0 : 1 + Math.round(9 * strength);
    const [source, target] = ends.map(String);
    return {
      data: { id, source, target, bend, layer, ...lineLook(part, this.theme) },
      classes: named({ decided: arrow, bent: bend, chosen, [dash]: true }),
    };
  }

  private decorate() {
    const { frame, theme } = this;
    if (this.decorated === JSON.stringify(frame)) return;
    this.decorated = JSON.stringify(frame);
    paintLines(this.backdrop, this.painted, frame, theme);
    const pen = cleared(this.lettering, frame);
    this.labels = placeLabels(this.scene.nodes, frame);
    pen.fillStyle = `${theme.paper}c0`;
    for (const { x, y, width } of this.labels) pen.fillRect(x - 1, y - 9, width + 2, 11);
    pen.fillStyle = theme.ink;
    for (const bold of [false, true]) {
      pen.font = fontOf(bold);
      for (const label of this.labels) {
        if (label.bold === bold) pen.fillText(label.text, label.x, label.y);
      }
    }
  }

  get frame(): Frame {
    const { cy } = this;
    return { zoom: cy.zoom(), pan: cy.pan(), width: cy.width(), height: cy.height() };
  }

  get viewport(): Viewport {
    const { x1, x2, y1, y2 } = this.cy.extent();
    return rounded(this.cy.zoom(), (x1 + x2) / 2, (y1 + y2) / 2);
  }

  set viewport({ zoom, center: [x, y] }: Viewport) {
    const { cy } = this;
    cy.resize();
    zoom = Math.min(Math.max(zoom, FARTHEST), CLOSEST);
    cy.viewport({ zoom, pan: { x: cy.width() / 2 - zoom * x, y: cy.height() / 2 - zoom * y } });
  }

  /** The viewport that holds these points, or else all that is drawn. */
  around(points = this.scene.nodes.map((node) => node.at)): Viewport {
    if (!points.length) return this.viewport;
    const [left, top, right, bottom] = bounds(points);
    const across = (this.container.clientWidth - 2 * MARGIN) / (right - left + 40);
    const down = (this.container.clientHeight - 2 * MARGIN) / (bottom - top + 10);
    const closest = CLOSEST_FIT * Math.max(1, this.container.clientHeight / 700);
    const zoom = Math.max(FARTHEST, Math.min(across, down, closest));
    return rounded(zoom, (left + right) / 2, (top + bottom) / 2);
  }

  /** Whether all are in sight, and going to them would bring them little closer. */
  showsWell(points: Pair[]) {
    const { zoom, center } = this.viewport;
    const { clientWidth, clientHeight } = this.container;
    const inSight = ([x, y]: Pair) =>
      2 * zoom * Math.abs(x - center[0]) < clientWidth - MARGIN &&
      2 * zoom * Math.abs(y - center[1]) < clientHeight - MARGIN;
    return points.every(inSight) && 2 * zoom > this.around(points).zoom;
  }
}

const rounded = (zoom: number, x: number, y: number): Viewport => ({
  zoom: Number(zoom.toPrecision(4)),
  center: [Math.round(x), Math.round(y)],
});

const differ = (one: Pair, other: Pair) => one[0] !== other[0] || one[1] !== other[1];

function alike(a: Node | Line, b: Node | Line) {
  if (a.chosen !== b.chosen || a.faded !== b.faded) return false;
  if ("gene" in a) {
    const { at, size, fill, pinned, label } = b as Node;
    return (
      !differ(a.at, at) &&
      a.size === size &&
      a.fill === fill &&
      a.pinned === pinned &&
      a.label === label
    );
  }
  const { color, strength, dash, arrow, bend } = b as Line;
  return (
    a.color === color &&
    a.strength === strength &&
    a.dash === dash &&
    a.arrow === arrow &&
    a.bend === bend
  );
}
