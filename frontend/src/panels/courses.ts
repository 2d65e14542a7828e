/** Values along time. A point is one time of one series, and replicates share it. */
import type { Schemas } from "../api/client";

type Samples = Schemas["Samples"];

export function atPoints({ point, times }: Samples, values: number[]) {
  const [sums, counts] = [times.map(() => 0), times.map(() => 0)];
  point.forEach((at, sample) => {
    if (at < 0) return;
    sums[at]! += values[sample]!;
    counts[at]!++;
  });
  return sums.map((sum, at) => sum / counts[at]!);
}

/** The target's values against the source's from `lag` points earlier in the same series. */
export function paired(samples: Samples, source: number[], target: number[], lag: number) {
  if (!lag) return source.map((x, sample) => ({ x, y: target[sample]!, sample }));
  const [xs, ys] = [atPoints(samples, source), atPoints(samples, target)];
  const sampleAt = new Map(samples.point.map((at, sample) => [at, sample]));
  return ys.flatMap((y, at) =>
    samples.series[at - lag] === samples.series[at]
      ? [{ x: xs[at - lag]!, y, sample: sampleAt.get(at)! }]
      : [],
  );
}
