import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { answer, api, byId, type Schemas } from "./client";

export type Network = Schemas["NetworkOut"];
export type Relation = Network["relation"];

/** A finished run, as its owner reaches it or as a share link does. */
export interface Source {
  scope: "jobs" | "shared";
  id: string;
}

export const resultUrl = ({ scope, id }: Source, path: string) => `/api/${scope}/${id}/${path}`;

/** A result never changes, so nothing about it is asked twice. */
const useResult = <T>(source: Source, key: unknown[], queryFn: () => Promise<T>, keep = false) =>
  useQuery({
    queryKey: ["result", source.id, ...key],
    queryFn,
    staleTime: Infinity,
    placeholderData: keep ? keepPreviousData : undefined,
  });

export const useAbout = (source: Source) =>
  useResult(source, ["about"], () =>
    answer(api.GET(`/api/${source.scope}/{id}/about`, byId(source.id))),
  );

export const useNetwork = (source: Source, relation: Relation) =>
  useResult(
    source,
    ["network", relation],
    () =>
      answer(
        api.GET(`/api/${source.scope}/{id}/network`, {
          params: { path: { id: source.id }, query: { relation } },
        }),
      ),
    true,
  );

export const useDominance = (source: Source) =>
  useResult(source, ["dominance"], () =>
    answer(api.GET(`/api/${source.scope}/{id}/dominance`, byId(source.id))),
  );

export const useProfile = (source: Source, gene: string) =>
  useResult(source, ["profile", gene], () =>
    answer(
      api.GET(`/api/${source.scope}/{id}/profile`, {
        params: { path: { id: source.id }, query: { gene } },
      }),
    ),
  );

export const useParameters = (source: Source, gene: string, least: number | null) =>
  useResult(source, ["parameters", gene, least], () =>
    answer(
      api.GET(`/api/${source.scope}/{id}/parameters`, {
        params: { path: { id: source.id }, query: { gene, min_confidence: least ?? undefined } },
      }),
    ),
  );
