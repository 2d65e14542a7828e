import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { answer, api, byId, type Schemas } from "../api/client";
import type { Source } from "../api/results";

const forever = { staleTime: Infinity };
const asking = <Query>({ id }: Source, least: number | null, query?: Query) => ({
  params: { path: { id }, query: { ...query!, min_confidence: least ?? undefined } },
});

export const useLoops = (source: Source, least: number | null, enabled: boolean) =>
  useQuery({
    ...forever,
    enabled,
    queryKey: ["loops", source.id, least],
    queryFn: () =>
      answer(api.GET(`/api/${source.scope}/{id}/loops`, asking<object>(source, least))),
  });

export const useRules = (source: Source, least: number | null) =>
  useQuery({
    ...forever,
    queryKey: ["rules", source.id, least],
    queryFn: () =>
      answer(api.GET(`/api/${source.scope}/{id}/rules`, asking<object>(source, least))),
    placeholderData: keepPreviousData,
  });

export const useCurve = (source: Source, gene: string, least: number | null) =>
  useQuery({
    ...forever,
    queryKey: ["curve", source.id, gene, least],
    queryFn: () =>
      answer(api.GET(`/api/${source.scope}/{id}/curve`, asking(source, least, { gene }))),
    placeholderData: keepPreviousData,
  });

export const useKnockout = (source: Source, body?: Schemas["KnockoutIn"]) =>
  useQuery({
    ...forever,
    enabled: body !== undefined,
    queryKey: ["knockout", source.id, body],
    queryFn: () =>
      answer(api.POST(`/api/${source.scope}/{id}/knockout`, { ...byId(source.id), body: body! })),
  });
