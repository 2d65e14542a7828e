/**
 * The lines beyond the best few hundred. Cytoscape.js restyles and measures each edge that it holds;
 * painted plainly beneath it, from the figures' shapes, they cost a fraction of that.
 */
import { lineShapes, spotsOf } from "./figure/shapes";
import type { Pair } from "./forces";
import type { Frame } from "./labels";
import type { Line, Scene } from "./scene";
import type { Theme } from "./style";

/** A cleared canvas of the frame's size, whose units are CSS pixels. */
export function cleared(canvas: HTMLCanvasElement, frame: Frame) {
  const ratio = devicePixelRatio;
  const [width, height] = [Math.round(frame.width * ratio), Math.round(frame.height * ratio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d")!;
  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  pen.clearRect(0, 0, frame.width, frame.height);
  return pen;
}

function shapesAlong({ nodes }: Scene, frame: Frame, theme: Theme) {
  const spots = spotsOf(nodes, frame);
  return (line: Line) =>
    lineShapes(line, spots.get(line.ends[0])!, spots.get(line.ends[1])!, frame.zoom, theme);
}

const FINEST_DASHES = 3;

/** The scene's lines are best first, and the best end up on top. */
export function paintLines(canvas: HTMLCanvasElement, scene: Scene, frame: Frame, theme: Theme) {
  const [pen, shapes] = [cleared(canvas, frame), shapesAlong(scene, frame, theme)];
  let [color, dash] = ["", "?"];
  for (const line of scene.lines.toReversed()) {
    for (const shape of shapes(line)) {
      if (!("points" in shape)) continue;
      const [first, second, third] = shape.points as [Pair, Pair, Pair?];
      if (color !== shape.color) pen.strokeStyle = pen.fillStyle = color = shape.color;
      pen.beginPath();
      pen.moveTo(first[0], first[1]);
      if (third && shape.kind === "line") pen.quadraticCurveTo(...second, ...third);
      else pen.lineTo(second[0], second[1]);
      if (shape.kind === "line") {
        // Dashes too fine to see are slow to draw, and look like a thinner line.
        const [on = 1, off = 0] = shape.dash;
        const blurred = on + off < FINEST_DASHES;
        if (dash !== line.dash) pen.setLineDash(blurred ? [] : shape.dash);
        [dash, pen.lineWidth] = [line.dash, shape.width * (blurred ? on / (on + off) : 1)];
        pen.stroke();
      } else {
        pen.lineTo(third![0], third![1]);
        pen.fill();
      }
    }
  }
}

const REACH = 4;

/** The best line that passes close to a point of the frame. */
export function lineAt(
  canvas: HTMLCanvasElement,
  scene: Scene,
  frame: Frame,
  theme: Theme,
  at: Pair,
) {
  const [pen, shapes] = [canvas.getContext("2d")!, shapesAlong(scene, frame, theme)];
  pen.setLineDash([]);
  pen.lineWidth = 2 * REACH;
  return scene.lines.find((line) => {
    const [first, ...rest] = (shapes(line)[0] as { points: Pair[] }).points;
    const path = new Path2D(`M${first!.join()}${rest.length > 1 ? "Q" : "L"}${rest.join()}`);
    return pen.isPointInStroke(path, at[0] * devicePixelRatio, at[1] * devicePixelRatio);
  });
}
