import { useRef } from "react";
import { resultUrl, type Source } from "../api/results";

interface DownloadsProps {
  source: Source;
  withValues: boolean;
  least: number | null;
}

export function Downloads({ source, withValues, least }: DownloadsProps) {
  const menu = useRef<HTMLDetailsElement>(null);
  const files = [
    ["edges.tsv", "Edge table (TSV)", "Every link seen, best first"],
    ["edges.xlsx", "Edge table (Excel)", "Keeps names such as MARCH1 as text"],
    ["edges.graphml", "Network (GraphML)", "For Cytoscape"],
    ...(withValues
      ? [
          [
            `model.bif${least === null ? "" : `?min_confidence=${least}`}`,
            "Fitted model (BIF)",
            "The links shown, with probability tables",
          ],
          ["result.npz", "Whole result (npz)", "For genewire.load in Python"],
        ]
      : []),
  ];
  const close = () => menu.current?.removeAttribute("open");
  return (
    <details
      ref={menu}
      className="downloads"
      onBlur={(event) =>
        event.relatedTarget && !event.currentTarget.contains(event.relatedTarget) && close()
      }
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      <summary className="button">Download</summary>
      <div className="menu">
        {files.map(([path, title, purpose]) => (
          <a key={path} href={resultUrl(source, path!)} download onClick={close}>
            {title}
            <small>{purpose}</small>
          </a>
        ))}
      </div>
    </details>
  );
}
