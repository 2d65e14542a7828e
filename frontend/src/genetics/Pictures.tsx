/** Two conditions side by side, and as one picture of what differs. */
import { useMemo } from "react";
import type { LegendEntry, Paint, PanelProps } from "../extensions";
import { NetworkCanvas, type NetworkCanvasProps } from "../network/NetworkCanvas";
import { CATEGORIES, DOWN, NEUTRAL, UP } from "../ui/colors";
import { count, fixed } from "../ui/format";
import { changeOf, conditionsOf, kindOf, weightsOf, type Kind } from "./changes";
import "./genetics.css";
import { useLeastChange } from "./useLeastChange";

type StageProps = PanelProps & { canvas: NetworkCanvasProps };

const BY_WEIGHT: LegendEntry[] = [
  { mark: "line", color: UP, text: "Positive" },
  { mark: "line", color: DOWN, text: "Negative" },
  { mark: "wedge", color: NEUTRAL, text: "Weight" },
];
const LOOKS: Record<Kind, Paint & { color: string }> = {
  gained: { color: CATEGORIES[2]!, strength: 1 },
  lost: { color: CATEGORIES[7]!, strength: 1, dash: "dashed" },
  changed: { color: CATEGORIES[1]!, strength: 1 },
  same: { color: NEUTRAL, strength: 0.15 },
};

export function SideBySide(props: StageProps) {
  return (
    <WithSlider {...props}>
      <OneCondition {...props} side={0} />
      <OneCondition {...props} side={1} />
    </WithSlider>
  );
}

function OneCondition({ canvas, side, ...props }: StageProps & { side: 0 | 1 }) {
  const { network, about } = props;
  const { least } = useLeastChange(props);
  const drawn = useMemo(() => {
    const { shown, also = [] } = canvas;
    const absent = side ? "lost" : "gained";
    const sizes = shown.flatMap((edge) => weightsOf(network, edge).map(Math.abs));
    const large = sizes.sort((a, b) => a - b)[Math.floor(0.9 * sizes.length)] || 1;
    return {
      shown: shown.filter((edge) => kindOf(network, edge, least) !== absent),
      also: [
        ...also,
        ...shown
          .filter((edge) => kindOf(network, edge, least) === absent)
          .flatMap((edge) => [network.source[edge]!, network.target[edge]!]),
      ],
      paint: (edge: number): Paint => {
        const weight = weightsOf(network, edge)[side];
        const color = weight < 0 ? DOWN : weight > 0 ? UP : NEUTRAL;
        return { color, strength: Math.min(1, Math.abs(weight) / large) };
      },
    };
  }, [canvas, network, least, side]);
  return (
    <NetworkCanvas {...canvas} {...drawn} legend={BY_WEIGHT} title={conditionsOf(about)![side]} />
  );
}

export function Differences(props: StageProps) {
  const { network, about, canvas } = props;
  const { least } = useLeastChange(props);
  const paint = useMemo(
    () => (edge: number) => LOOKS[kindOf(network, edge, least)],
    [network, least],
  );
  const [first, second] = conditionsOf(about)!;
  const legend: LegendEntry[] = [
    { mark: "line", color: LOOKS.gained.color, text: `Gained: only in ${second}` },
    { mark: "dashed", color: LOOKS.lost.color, text: `Lost: only in ${first}` },
    { mark: "line", color: LOOKS.changed.color, text: "Changed in weight" },
    { mark: "line", color: LOOKS.same.color, text: "No clear difference" },
  ];
  return (
    <WithSlider {...props}>
      <NetworkCanvas {...canvas} paint={paint} legend={legend} />
    </WithSlider>
  );
}

function WithSlider({ children, ...props }: StageProps & { children: React.ReactNode }) {
  const { network, shown } = props;
  const { least, usual, choose } = useLeastChange(props);
  const differing = shown.filter((edge) => kindOf(network, edge, least) !== "same");
  const tally = (["gained", "lost", "changed"] as const).map(
    (kind) => `${differing.filter((edge) => kindOf(network, edge, least) === kind).length} ${kind}`,
  );
  const weakest = differing.toSorted((a, b) => changeOf(network, a) - changeOf(network, b))[0];
  const chance = network.further.change_chance?.[weakest ?? -1];
  const expected = Math.round((chance ?? 0) * differing.length);
  return (
    <div className="compared">
      <div className="sheets">{children}</div>
      <section aria-label="Change" className="change">
        <div>
          <p role="status" className={(chance ?? 0) > 0.05 ? "count doubtful" : "count"}>
            {least === null ? "No difference stands out from chance" : tally.join(", ")}
          </p>
          <p className="faint">
            {least === null
              ? "Drag the slider to look anyway."
              : `At change ${fixed(least)} or more` +
                (chance == null
                  ? "."
                  : `; ${expected ? `about ${count(expected, "difference")}` : "fewer than 1"} expected by chance.`)}{" "}
            {least !== usual && (
              <button className="link" onClick={() => choose(undefined)}>
                Back to the default
              </button>
            )}
          </p>
        </div>
        <label>
          <span className="faint">Confidence that the conditions differ</span>
          <input
            type="range"
            aria-label="Least change"
            min={0}
            max={1}
            step={0.01}
            value={least ?? 1}
            onChange={({ target }) => choose(target.valueAsNumber)}
          />
        </label>
      </section>
    </div>
  );
}
