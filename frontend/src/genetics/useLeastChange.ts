import { useMemo, useSyncExternalStore } from "react";
import type { PanelProps } from "../extensions";
import { usualLeast } from "./changes";

/** The slider's place for each result, which the pictures and the panels share. */
const chosen = new Map<string, number | undefined>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function useLeastChange({ source, network }: PanelProps) {
  const usual = useMemo(() => usualLeast(network), [network]);
  const least = useSyncExternalStore(subscribe, () => chosen.get(source.id)) ?? usual;
  const choose = (value?: number) => {
    chosen.set(source.id, value);
    listeners.forEach((listener) => listener());
  };
  return { least, usual, choose };
}
