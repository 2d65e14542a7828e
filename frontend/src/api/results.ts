import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { answer, api, base, byId, type Schemas } from "./client";

export type Network = Schemas["NetworkOut"];
export type Relation = Network["relation"];

/** A finished run, as its owner reaches it or as a share link does. */
export interface Source {
  scope: "jobs" | "shared";
  id: string;
}

export const resultUrl = ({ scope, id }: Source, path: string) =>
  `${base}/api/${scope}/${id}/${path}`;

interface Wishes {
  /** Show the last answer until the next one comes. */
  keep?: boolean;
  enabled?: boolean;
}

/** A result never changes, so nothing about it is asked twice. */
const useResult = <T>(
  source: Source,
  key: unknown[],
  queryFn: () => Promise<T>,
  { keep, enabled }: Wishes = {},
) =>
  useQuery({
    queryKey: ["result", source.id, ...key],
    queryFn,
    enabled,
    staleTime: Infinity,
    structuralSharing: false,
    placeholderData: keep ? keepPreviousData : undefined,
  });

const asking = <Query>({ id }: Source, query: Query) => ({ params: { path: { id }, query } });
const from = (least: number | null) => ({ min_confidence: least ?? undefined });

export const useAbout = (source: Source) =>
  useResult(source, ["about"], () =>
    answer(api.GET(`/api/${source.scope}/{id}/about`, byId(source.id))),
  );

export const useNetwork = (source: Source, relation: Relation, wishes: Wishes = { keep: true }) =>
  useResult(
    source,
    ["network", relation],
    () => answer(api.GET(`/api/${source.scope}/{id}/network`, asking(source, { relation }))),
    wishes,
  );

export const useTable = (source: Source, name: string, enabled = true) =>
  useResult(
    source,
    ["table", name],
    () => answer(api.GET(`/api/${source.scope}/{id}/table`, asking(source, { name }))),
    { enabled },
  );

export const useModules = (source: Source, least: number | null, enabled = true) =>
  useResult(
    source,
    ["modules", least],
    () => answer(api.GET(`/api/${source.scope}/{id}/modules`, asking(source, from(least)))),
    { enabled, keep: true },
  );

export const useMethods = (source: Source, least: number | null) =>
  useResult(source, ["methods", least], () =>
    answer(api.GET(`/api/${source.scope}/{id}/methods`, asking(source, from(least)))),
  );

export const useSamples = (source: Source) =>
  useResult(source, ["samples"], () =>
    answer(api.GET(`/api/${source.scope}/{id}/samples`, byId(source.id))),
  );

export const useProfile = (source: Source, gene: string) =>
  useResult(source, ["profile", gene], () =>
    answer(api.GET(`/api/${source.scope}/{id}/profile`, asking(source, { gene }))),
  );

export const useValues = (source: Source, genes: string[]) =>
  useResult(source, ["values", genes], () =>
    answer(api.POST(`/api/${source.scope}/{id}/values`, { ...byId(source.id), body: { genes } })),
  );

export const useEvidence = (source: Source, row: number, least: number | null) =>
  useResult(
    source,
    ["evidence", row, least],
    () =>
      answer(
        api.GET(`/api/${source.scope}/{id}/evidence`, asking(source, { row, ...from(least) })),
      ),
    { keep: true },
  );

export const useParameters = (source: Source, gene: string, least: number | null) =>
  useResult(source, ["parameters", gene, least], () =>
    answer(
      api.GET(`/api/${source.scope}/{id}/parameters`, asking(source, { gene, ...from(least) })),
    ),
  );

export const exportView = (source: Source, body: Schemas["ExportIn"]) =>
  answer(
    api.POST(`/api/${source.scope}/{id}/export`, { ...byId(source.id), body, parseAs: "blob" }),
  );
