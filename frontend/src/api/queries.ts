import { useQuery } from "@tanstack/react-query";
import { moment } from "../ui/format";
import { answer, api, byId, type Schemas } from "./client";

export type Job = Schemas["JobOut"];
export const isActive = (job: Job) => job.state === "queued" || job.state === "running";
export const runTitle = (job: Job) => job.name ?? `Run of ${moment(job.created)}`;

export const useMe = () =>
  useQuery({ queryKey: ["me"], queryFn: () => answer(api.GET("/api/me")) });

export const useServer = () =>
  useQuery({
    queryKey: ["server"],
    queryFn: () => answer(api.GET("/api/server")),
    staleTime: Infinity,
  });

export const useDatasets = () =>
  useQuery({ queryKey: ["datasets"], queryFn: () => answer(api.GET("/api/datasets")) });

export const useDataset = (id: string) =>
  useQuery({
    queryKey: ["datasets", id],
    queryFn: () => answer(api.GET("/api/datasets/{id}", byId(id))),
  });

export const useJobs = () =>
  useQuery({
    queryKey: ["jobs"],
    queryFn: () => answer(api.GET("/api/jobs")),
    refetchInterval: (query) => (query.state.data?.some(isActive) ? 1000 : false),
  });
