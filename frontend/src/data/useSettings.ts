import { useState } from "react";

export type Settings = Record<string, string>;

/** The settings that differ from the defaults. The browser keeps them for each data set. */
export function useSettings(dataset: string) {
  const key = `settings:${dataset}`;
  const [settings, setSettings] = useState(
    () => JSON.parse(localStorage.getItem(key) ?? "{}") as Settings,
  );
  const replace = (next: Settings) => {
    const changed = Object.fromEntries(Object.entries(next).filter(([, value]) => value !== ""));
    localStorage.setItem(key, JSON.stringify(changed));
    setSettings(changed);
  };
  return {
    settings,
    change: (name: string, value: string) => replace({ ...settings, [name]: value }),
    reset: () => replace({}),
  };
}
