import { useState } from "react";
import { offline } from "../api/offline";
import { useMethods } from "../api/results";
import type { PanelProps } from "../extensions";
import { Waiting } from "../ui/states";

export function Methods({ source, about, least }: Pick<PanelProps, "source" | "about" | "least">) {
  const methods = useMethods(source, least);
  if (!methods.data) return <Waiting query={methods} />;
  const { paragraph, references, command } = methods.data;
  return (
    <div className="stack">
      <Copyable title="Methods paragraph" text={[paragraph, ...references].join("\n\n")} />
      {command && (
        <Copyable title="Command that repeats the run" text={command} code>
          Run it with genewire {about.version} beside your files, under these names.
          {about.with_values &&
            !offline &&
            " Without them: genewire repeat result.npz --out edges.tsv"}
        </Copyable>
      )}
    </div>
  );
}

interface CopyableProps {
  title: string;
  text: string;
  code?: boolean;
  children?: React.ReactNode;
}

function Copyable({ title, text, code, children }: CopyableProps) {
  const [copied, setCopied] = useState(false);
  return (
    <section>
      <div className="row apart">
        <h3>{title}</h3>
        {isSecureContext && (
          <button
            className="link"
            aria-label={`Copy: ${title}`}
            onClick={() => void navigator.clipboard.writeText(text).then(() => setCopied(true))}
          >
            {copied ? "Copied" : "Copy"}
          </button>
        )}
      </div>
      <textarea
        readOnly
        aria-label={title}
        className={code ? "code" : ""}
        rows={code ? 6 : 14}
        value={text}
      />
      {children && <small>{children}</small>}
    </section>
  );
}
