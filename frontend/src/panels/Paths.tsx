import { Fragment } from "react";
import { filtered } from "../network/filters";
import { placesFor, shownEdges } from "../network/graph";
import type { Controls } from "../network/useExplorer";
import { fixed } from "../ui/format";
import { EdgeList } from "./EdgeList";

/** Show the best paths, and lower the threshold if the very best one needs that. */
export function findPaths(controls: Controls, genes: number[], follow: boolean) {
  const { network, view, threshold, reshape } = controls;
  const path = genes.map((gene) => network.genes[gene]!);
  const wish = { path, follow, genes: undefined, focus: undefined };
  const at = (least: number | null) =>
    filtered(network, shownEdges(network, least), { ...view, ...wish }).paths[0];
  const best = at(threshold) ? undefined : at(0);
  const weakest = Math.min(...(best?.edges.map((edge) => network.confidence[edge] ?? 0) ?? []));
  const lower = best && { threshold: Math.floor(100 * weakest + 1e-6) / 100 };
  reshape({ ...wish, ...lower, selection: undefined, lag: undefined, tab: undefined });
}

export function Paths(props: Controls) {
  const { network, view, paths, threshold } = props;
  const genes = placesFor(network, view.path);
  const [from, to] = genes.map((gene) => network.labels[gene]);
  return (
    <>
      <h2>
        Paths from {from} to {to}
      </h2>
      <label className="row">
        <input
          type="checkbox"
          checked={view.follow ?? false}
          onChange={({ target }) => findPaths(props, genes, target.checked)}
        />
        Never go against an arrow
      </label>
      {!paths.length && <p>No path joins them at this threshold.</p>}
      {paths.length > 0 && (threshold ?? 0) < (network.threshold ?? 1) && (
        <p className="caution">
          The threshold is below its default, so some of these links may be due to chance.
        </p>
      )}
      {paths.map(({ genes, edges, score }, index) => (
        <Fragment key={index}>
          <h3>
            {genes.map((gene) => network.labels[gene]).join(", ")}: {fixed(score)}
          </h3>
          <EdgeList {...props} edges={edges} />
        </Fragment>
      ))}
      <p className="faint">
        A path’s score is the product of its links’{" "}
        {network.resamples ? "confidences" : "strengths"}.
      </p>
    </>
  );
}
