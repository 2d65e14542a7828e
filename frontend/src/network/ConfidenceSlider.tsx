import type { Network } from "../api/results";
import { count, fixed } from "../ui/format";
import { prefersGroups } from "./filters";
import { countLine, MOST_DRAWN, NOUNS } from "./graph";

interface ConfidenceSliderProps {
  network: Network;
  threshold: number | null;
  /** The rows at the threshold, and how many of them pass the filters and are drawn. */
  confident: number[];
  passing?: number;
  drawn: number;
  onMost: (most: number) => void;
  onChange: (threshold: number | null) => void;
}

export function ConfidenceSlider(props: ConfidenceSliderProps) {
  const { network, threshold, confident, passing, drawn, onChange, onMost } = props;
  const chance = network.chance[confident.at(-1) ?? -1] ?? 0;
  const [noun, rated] = [NOUNS[network.relation], network.confidence[0] != null];
  return (
    <section className="confidence" aria-label="Confidence">
      <div>
        <p role="status" className={chance > 0.05 ? "count doubtful" : "count"}>
          {passing === undefined ? countLine(network, confident) : `${count(passing, noun)} shown`}
        </p>
        {passing !== undefined && (
          <p className="faint">Filtered from {countLine(network, confident)}.</p>
        )}
        {rated || network.resamples > 0 ? (
          <p className="faint">
            {threshold === null
              ? "Drag the slider to look anyway."
              : `At confidence ${fixed(threshold)} or more.`}{" "}
            {threshold !== network.threshold && (
              <button className="link" onClick={() => onChange(network.threshold)}>
                Back to the default
              </button>
            )}
          </p>
        ) : (
          <p className="faint">One fit, with no resamples to give a confidence.</p>
        )}
        {(passing ?? confident.length) > drawn && (
          <p className="faint">
            Drawn:{" "}
            {prefersGroups(network, drawn)
              ? `${count(drawn, noun)} of the largest groups`
              : `the best ${count(drawn, noun)}`}
            . The table has the rest.{" "}
            {drawn < MOST_DRAWN && (
              <button className="link" onClick={() => onMost(MOST_DRAWN)}>
                Draw up to {MOST_DRAWN.toLocaleString("en")}
              </button>
            )}
          </p>
        )}
      </div>
      {(rated || network.resamples > 0) && (
        <div className="slider">
          <Histogram histogram={network.histogram} threshold={threshold ?? Infinity} />
          <input
            type="range"
            aria-label="Least confidence"
            min={0}
            max={1}
            step={0.01}
            value={threshold ?? 1}
            onChange={({ target }) => onChange(target.valueAsNumber)}
          />
          <div className="row apart axis">
            <span>0</span>
            <span>
              <i className="key real" /> your data{" "}
              {network.histogram.shuffled && (
                <>
                  <i className="key shuffled" /> shuffled data
                </>
              )}{" "}
              (log scale)
            </span>
            <span>1</span>
          </div>
        </div>
      )}
    </section>
  );
}

function Histogram({
  histogram,
  threshold,
}: {
  histogram: Network["histogram"];
  threshold: number;
}) {
  const { real, shuffled } = histogram;
  const tallest = Math.log1p(Math.max(1, ...real, ...(shuffled ?? [])));
  const height = (links: number) => `${(100 * Math.log1p(links)) / tallest}%`;
  return (
    <div
      className="histogram"
      role="img"
      aria-label="Links at each confidence, in your data and in shuffled data"
    >
      {real.map((links, bin) => (
        <div
          key={bin}
          className={
            (bin + 1) / real.length > threshold + 1e-9 ||
            (threshold === 1 && bin === real.length - 1)
              ? ""
              : "below"
          }
          title={`${fixed(bin / real.length)} to ${fixed((bin + 1) / real.length)}: ${links} in your data${shuffled ? `, ${fixed(shuffled[bin], 1)} shuffled` : ""}`}
        >
          <i className="real" style={{ height: height(links) }} />
          {shuffled && <i className="shuffled" style={{ height: height(shuffled[bin]!) }} />}
        </div>
      ))}
    </div>
  );
}
