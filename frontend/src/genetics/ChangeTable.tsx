import { useMemo } from "react";
import type { PanelProps } from "../extensions";
import { edgeName } from "../network/graph";
import { numeric, SortableTable, type Column } from "../ui/SortableTable";
import { changeOf, conditionsOf, kindOf, weightsOf } from "./changes";
import { useLeastChange } from "./useLeastChange";

export function ChangeTable(props: PanelProps) {
  const { network, about, shown, selection, onSelect } = props;
  const { least } = useLeastChange(props);
  const rows = useMemo(
    () =>
      shown
        .filter((edge) => kindOf(network, edge, least) !== "same")
        .sort((a, b) => changeOf(network, b) - changeOf(network, a)),
    [network, shown, least],
  );
  const conditions = conditionsOf(about)!;
  const columns: Column<number>[] = [
    { title: "Edge", value: (edge) => edgeName(network, edge), width: 120 },
    ...conditions.map((name, side) => ({
      ...numeric(name, (edge: number) => weightsOf(network, edge)[side]),
      meaning: `The weight in ${name}`,
      width: 64,
    })),
    numeric("Change", (edge) => changeOf(network, edge)),
  ];
  return (
    <>
      <h2>What differs between {conditions.join(" and ")}</h2>
      {rows.length ? (
        <SortableTable
          label="Differences"
          rows={rows}
          columns={columns}
          isSelected={(edge) => edge === selection.edge}
          onSelect={(edge) => onSelect({ edge })}
        />
      ) : (
        <p>
          No edge shown differs clearly. To look at weaker differences, choose the picture
          “Differences” and move its slider.
        </p>
      )}
    </>
  );
}
