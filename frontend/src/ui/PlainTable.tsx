import type { Schemas } from "../api/client";
import { figures } from "./format";

export function PlainTable({ table, label }: { table: Schemas["Table"]; label: string }) {
  return (
    <div className="scrolls" tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            {table.columns.map((name, column) => (
              <th
                key={column}
                title={name}
                className={typeof table.rows[0]?.[column] === "string" ? "" : "number"}
              >
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {table.rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column} className={typeof cell === "string" ? "" : "number"}>
                  {typeof cell === "number"
                    ? figures(cell)
                    : (cell ?? <i className="faint">missing</i>)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
