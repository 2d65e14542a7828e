import { useState } from "react";

/** Browsers offer no clipboard on plain HTTP from another machine; the text can be selected. */
export function CopyField({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState<string>();
  const copy = () =>
    void navigator.clipboard.writeText(text).then(
      () => setCopied(text),
      () => setCopied(undefined),
    );
  return (
    <>
      <input
        readOnly
        className="grows"
        aria-label={label}
        value={text}
        onFocus={({ target }) => target.select()}
      />
      {isSecureContext && <button onClick={copy}>{copied === text ? "Copied" : "Copy"}</button>}
    </>
  );
}
