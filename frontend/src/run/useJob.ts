import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { answer, api, base, byId } from "../api/client";
import { isActive, type Job } from "../api/queries";

/** A job, kept current by the server's events for as long as it runs. */
export function useJob(id: string) {
  const client = useQueryClient();
  const [connected, setConnected] = useState(true);
  const job = useQuery({
    queryKey: ["jobs", id],
    queryFn: () => answer(api.GET("/api/jobs/{id}", byId(id))),
  });
  const active = job.data !== undefined && isActive(job.data);
  useEffect(() => {
    if (!active) return;
    const events = new EventSource(`${base}/api/jobs/${id}/events`);
    events.onopen = () => setConnected(true);
    events.onmessage = ({ data }: MessageEvent<string>) =>
      client.setQueryData(["jobs", id], JSON.parse(data) as Job);
    events.onerror = () => {
      setConnected(false);
      if (events.readyState === events.CLOSED) void client.resetQueries({ queryKey: ["jobs", id] });
    };
    return () => events.close();
  }, [active, client, id]);
  return { job, connected };
}
