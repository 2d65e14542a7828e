import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { answer, api, base, byId } from "../api/client";
import { isActive, type Job } from "../api/queries";

const RETRY_MS = 1500;

/** A job, kept current by the server's events for as long as it runs. */
export function useJob(id: string) {
  const client = useQueryClient();
  const [connected, setConnected] = useState(true);
  const [attempt, setAttempt] = useState(0);
  const job = useQuery({
    queryKey: ["jobs", id],
    queryFn: () => answer(api.GET("/api/jobs/{id}", byId(id))),
  });
  const active = job.data !== undefined && isActive(job.data);
  useEffect(() => {
    if (!active) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const reopen = async () => {
      const status = (await api.GET("/api/jobs/{id}", byId(id)).catch(() => null))?.response.status;
      if (status === 401 || status === 404) await client.resetQueries({ queryKey: ["jobs", id] });
      else setAttempt(attempt + 1);
    };
    const events = new EventSource(`${base}/api/jobs/${id}/events`);
    events.onopen = () => setConnected(true);
    events.onmessage = ({ data }: MessageEvent<string>) =>
      client.setQueryData(["jobs", id], JSON.parse(data) as Job);
    events.onerror = () => {
      setConnected(false);
      // A browser gives up on any answer but 200, such as a proxy's while the server restarts.
      if (events.readyState === events.CLOSED) timer = setTimeout(() => void reopen(), RETRY_MS);
    };
    return () => {
      clearTimeout(timer);
      events.close();
    };
  }, [active, attempt, client, id]);
  return { job, connected };
}
