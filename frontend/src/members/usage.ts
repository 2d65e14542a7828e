import type { Schemas } from "../api/client";

export type Member = Schemas["MemberOut"];

function bytes(number: number) {
  const [scale, unit] = number >= 1e9 ? [1e9, "GB"] : [1e6, "MB"];
  return `${(number / scale).toLocaleString("en", { maximumFractionDigits: 1 })} ${unit}`;
}

export const usage = ({ stored_bytes, max_bytes, active_jobs, max_jobs }: Member) =>
  `${bytes(stored_bytes)} of ${bytes(max_bytes ?? 0)} stored · ${active_jobs} of ${max_jobs} runs under way`;
