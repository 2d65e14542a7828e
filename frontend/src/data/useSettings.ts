import { useEffect, useState } from "react";
import { useLocation, useSearch } from "wouter";
import { answer, api, byId } from "../api/client";

export type Settings = Record<string, string>;

const keyOf = (dataset: string) => `settings:${dataset}`;

/** The method and settings that differ from the defaults. The browser keeps them for each data set. */
export function useSettings(dataset: string) {
  const [settings, setSettings] = useState(
    () => JSON.parse(localStorage.getItem(keyOf(dataset)) ?? "{}") as Settings,
  );
  const replace = (next: Settings) => {
    const changed = Object.fromEntries(Object.entries(next).filter(([, value]) => value !== ""));
    localStorage.setItem(keyOf(dataset), JSON.stringify(changed));
    setSettings(changed);
  };
  return {
    settings,
    change: (name: string, value: string) => replace({ ...settings, [name]: value }),
    replace,
  };
}

/** A program may have sent lists, which the form takes as text. */
export function asText(key: string, value: unknown): string {
  if (!Array.isArray(value)) return `${value as string}`;
  const [within, between] = key === "tiers" ? [",", "; "] : ["->", ", "];
  return value.map((item) => (Array.isArray(item) ? item.join(within) : `${item}`)).join(between);
}

/** With `?from=JOB`, take that run's settings. True until that is done. */
export function useRunAgain(dataset: string) {
  const from = new URLSearchParams(useSearch()).get("from");
  const [path, navigate] = useLocation();
  useEffect(() => {
    if (!from) return;
    answer(api.GET("/api/jobs/{id}", byId(from)))
      .then(({ method, options }) => {
        const given = Object.entries(options).filter(([, value]) => value !== null);
        const settings = Object.fromEntries(given.map(([key, value]) => [key, asText(key, value)]));
        if (method.toLowerCase() !== "auto") settings.method = method.toLowerCase();
        localStorage.setItem(keyOf(dataset), JSON.stringify(settings));
      })
      // A deleted run leaves the settings as they were.
      .catch(() => undefined)
      .finally(() => navigate(path, { replace: true }));
  }, [from, dataset, path, navigate]);
  return from !== null;
}
