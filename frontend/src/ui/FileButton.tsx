import type { ReactNode } from "react";

interface FileButtonProps {
  label: string;
  onFile: (file: File) => void;
  primary?: boolean;
  children?: ReactNode;
}

export function FileButton({ label, onFile, primary, children }: FileButtonProps) {
  return (
    <label className={primary ? "button primary" : "button"}>
      {children ?? label}
      <input
        type="file"
        className="unseen"
        aria-label={label}
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) onFile(file);
          // So that the same file can be chosen again once it has been mended.
          target.value = "";
        }}
      />
    </label>
  );
}
