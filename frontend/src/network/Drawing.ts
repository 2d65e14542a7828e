import cytoscape, { type Core, type EventObject } from "cytoscape";
import type { Network } from "../api/results";
import { DOWN, NEUTRAL, UP } from "../ui/colors";
import type { Positions } from "./forces";
import { ends, isDecided, strength, type Selection } from "./graph";
import { stylesheet } from "./style";

export interface Viewport {
  zoom: number;
  /** The point in the middle of the view, which holds for a window of any size. */
  center: [number, number];
}

const MARGIN = 36;
const CLOSEST_FIT = 1.4;

/** The only code that touches Cytoscape.js. */
export class Drawing {
  onSelect?: (selection: Selection) => void;
  private readonly cy: Core;
  private positions: Positions = new Map();
  private scale = 1;

  constructor(container: HTMLElement) {
    const cy = (this.cy = cytoscape({
      container,
      style: stylesheet(1),
      minZoom: 0.05,
      maxZoom: 4,
      autounselectify: true,
      boxSelectionEnabled: false,
    }));
    const target = (event: EventObject) => event.target as cytoscape.NodeSingular;
    cy.on("tap", (event) =>
      this.onSelect?.(event.target === cy ? [] : (target(event).data("genes") as Selection)),
    );
    cy.on("dragfree", "node", (event) => {
      const { x, y } = target(event).position();
      this.positions.set(Number(target(event).id()), [x, y]);
    });
    let pending: number | undefined;
    cy.on("zoom", () => {
      clearTimeout(pending);
      pending = window.setTimeout(() => this.rescale(), 120);
    });
  }

  destroy() {
    this.cy.destroy();
  }

  /** Put in the edges to be shown and no others; those that are there already stay as they are. */
  show(network: Network, positions: Positions, edges: number[], also: number[], anew: boolean) {
    const { cy } = this;
    const drawn = edges.filter((edge) => ends(network, edge).every((gene) => positions.has(gene)));
    const genes = new Set([...drawn.flatMap((edge) => ends(network, edge)), ...also]);
    const wanted = new Set([...[...genes].map(String), ...drawn.map((edge) => `e${edge}`)]);
    const absent = (id: string) => cy.getElementById(id).empty();
    const required = new Set(network.required);
    this.positions = positions;
    cy.batch(() => {
      cy.elements()
        .filter((element) => anew || !wanted.has(element.id()))
        .remove();
      const nodes = [...genes].flatMap((gene) => {
        const [x, y] = positions.get(gene) ?? [];
        if (x === undefined || y === undefined || !absent(`${gene}`)) return [];
        return [
          {
            data: { id: `${gene}`, label: network.labels[gene], genes: [gene] },
            position: { x, y },
          },
        ];
      });
      const lines = drawn
        .filter((edge) => absent(`e${edge}`))
        .map((edge) => {
          const [source, target] = ends(network, edge);
          const weight = network.weight?.[edge];
          return {
            data: {
              id: `e${edge}`,
              source: `${source}`,
              target: `${target}`,
              genes: [source, target],
              strength: strength(network, edge) * (network.relation === "order" ? 0.4 : 1),
              color: weight === undefined ? NEUTRAL : weight < 0 ? DOWN : UP,
            },
            classes: [
              isDecided(network, edge) ? "decided" : "",
              required.has(edge) ? "required" : "",
            ],
          };
        });
      cy.add([...nodes, ...lines]);
    });
  }

  /** Mark the selection, and colour genes by their predicted change. */
  emphasise(selection: Selection, fills?: Map<number, string>) {
    const { cy } = this;
    const nodes = cy.nodes().filter((node) => selection.includes(Number(node.id())));
    const isEdge = selection.length === 2;
    const chosen = isEdge ? nodes.edgesWith(nodes) : nodes;
    const near = isEdge ? nodes.union(chosen) : nodes.closedNeighborhood();
    cy.batch(() => {
      cy.$(".chosen").difference(chosen).removeClass("chosen");
      cy.$(".near").difference(near).removeClass("near");
      chosen.addClass("chosen");
      near.addClass("near");
      cy.nodes().forEach((node) => {
        const fill = fills?.get(Number(node.id())) ?? null;
        if (fill !== (node.data("fill") ?? null)) node.data("fill", fill);
      });
    });
  }

  get viewport(): Viewport {
    const { x1, x2, y1, y2 } = this.cy.extent();
    return { zoom: this.cy.zoom(), center: [(x1 + x2) / 2, (y1 + y2) / 2] };
  }

  set viewport({ zoom, center: [x, y] }: Viewport) {
    const { cy } = this;
    cy.resize();
    zoom = Math.min(Math.max(zoom, cy.minZoom()), cy.maxZoom());
    cy.viewport({ zoom, pan: { x: cy.width() / 2 - zoom * x, y: cy.height() / 2 - zoom * y } });
    this.rescale();
  }

  /** Bring the genes into view: those drawn, or else all that have a place. */
  fit(genes?: number[]) {
    const drawn = genes ?? this.cy.nodes().map((node) => Number(node.id()));
    const placed = drawn.flatMap((gene) =>
      this.positions.has(gene) ? [this.positions.get(gene)!] : [],
    );
    const points = placed.length || genes ? placed : [...this.positions.values()];
    if (!points.length) return;
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const values = points.map((point) => point[axis]!);
      return [Math.min(...values), Math.max(...values)];
    }) as [[number, number], [number, number]];
    const across = (this.cy.width() - 2 * MARGIN) / (right - left + 60);
    const down = (this.cy.height() - 2 * MARGIN) / (bottom - top + 60);
    const zoom = Math.min(across, down, CLOSEST_FIT);
    this.viewport = { zoom, center: [(left + right) / 2, (top + bottom) / 2] };
  }

  zoomBy(factor: number) {
    const { zoom, center } = this.viewport;
    this.viewport = { zoom: zoom * factor, center };
  }

  private rescale() {
    const scale = Math.min(1, Math.round(8 / this.cy.zoom()) / 10);
    if (scale === this.scale || this.cy.destroyed()) return;
    this.scale = scale;
    this.cy.style(stylesheet(scale));
  }
}
