import { useId, useState } from "react";
import type { Network } from "../api/results";
import { searchGenes } from "./graph";

interface GeneSearchProps {
  network: Network;
  label: string;
  onFind: (gene: number) => void;
}

export function GeneSearch({ network, label, onFind }: GeneSearchProps) {
  const id = useId();
  const [text, setText] = useState("");
  const [active, setActive] = useState(0);
  const matches = searchGenes(network, text, 8);
  const choose = (gene?: number) => {
    if (gene === undefined) return;
    setText("");
    onFind(gene);
  };
  return (
    <div className="search">
      <input
        role="combobox"
        aria-label={label}
        aria-controls={id}
        aria-expanded={text !== ""}
        aria-activedescendant={matches.length ? `${id}-${active}` : undefined}
        placeholder={label}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          setActive(0);
        }}
        onKeyDown={({ key }) => {
          if (key === "Enter") choose(matches[active]);
          if (key === "Escape") setText("");
          if (key === "ArrowDown") setActive(Math.min(active + 1, matches.length - 1));
          if (key === "ArrowUp") setActive(Math.max(active - 1, 0));
        }}
      />
      {text && (
        <ul id={id} role="listbox" className="menu">
          {matches.map((gene, index) => (
            <li
              key={gene}
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === active}
              onClick={() => choose(gene)}
            >
              {network.labels[gene]}{" "}
              {network.labels[gene] !== network.genes[gene] && <small>{network.genes[gene]}</small>}
            </li>
          ))}
          {!matches.length && <li className="faint">No analysed gene has that name.</li>}
        </ul>
      )}
    </div>
  );
}
