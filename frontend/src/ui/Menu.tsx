import { useEffect, useRef, useState, type ReactNode } from "react";

/** A button that opens a small form beneath it. Escape or a click elsewhere closes it. */
export function Menu({ title, children }: { title: string; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const leave = ({ target }: Event) => holder.current!.contains(target as Node) || setOpen(false);
    const events = open ? ["pointerdown", "focusin"] : [];
    events.forEach((name) => addEventListener(name, leave, true));
    return () => events.forEach((name) => removeEventListener(name, leave, true));
  }, [open]);
  return (
    <div
      ref={holder}
      className="opener"
      onKeyDown={({ key }) => {
        if (key !== "Escape") return;
        setOpen(false);
        holder.current!.querySelector("button")!.focus();
      }}
    >
      <button aria-expanded={open} onClick={() => setOpen(!open)}>
        {title}
      </button>
      {open && (
        <div className="popover" role="group" aria-label={title}>
          {children}
        </div>
      )}
    </div>
  );
}
