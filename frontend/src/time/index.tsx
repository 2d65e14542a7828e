import type { Extension } from "../extensions";
import { FittedCurve } from "./FittedCurve";
import { HiddenFactors } from "./HiddenFactors";
import { Knockout } from "./Knockout";
import { Loops } from "./Loops";
import { Rule } from "./Rule";

export const time: Extension[] = [
  { applies: ({ offers }) => offers.includes("hidden"), Marks: HiddenFactors },
  {
    applies: ({ offers }) => offers.includes("rules"),
    GeneEvidence: Rule,
    EdgeEvidence: (props) => <Rule {...props} gene={props.network.target[props.edge]!} />,
  },
  {
    applies: ({ offers, with_values }) => offers.includes("curves") && with_values,
    GeneEvidence: FittedCurve,
    EdgeEvidence: (props) =>
      props.network.further.lag?.[props.edge] !== 0 && (
        <FittedCurve {...props} gene={props.network.target[props.edge]!} />
      ),
  },
  {
    applies: ({ offers }) => offers.includes("loops"),
    tabs: [{ key: "loops", title: "Loops", Panel: Loops }],
  },
  {
    applies: ({ offers, with_values }) => offers.includes("knockout") && with_values,
    tabs: [{ key: "knockout", title: "Knockout", Panel: Knockout }],
  },
];
