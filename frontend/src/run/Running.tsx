import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useMemo, useRef, useState } from "react";
import { answer, api, byId } from "../api/client";
import type { Job } from "../api/queries";
import type { Network } from "../api/results";
import type { Positions } from "../network/forces";
import { ends, shownEdges } from "../network/graph";
import { NetworkCanvas } from "../network/NetworkCanvas";
import { arrangeAside } from "../network/useLayout";
import { count, duration } from "../ui/format";
import { Problem } from "../ui/states";

export function Running({ job, connected }: { job: Job; connected: boolean }) {
  const client = useQueryClient();
  const cancel = useMutation({
    mutationFn: () => answer(api.POST("/api/jobs/{id}/cancel", byId(job.id))),
    onSuccess: (ended) => client.setQueryData(["jobs", job.id], ended),
  });
  const key = ["provisional", job.id];
  const provisional = useQuery({
    queryKey: key,
    queryFn: async () =>
      (await answer(api.GET("/api/jobs/{id}/provisional", byId(job.id)))) ??
      client.getQueryData<Network>(key) ??
      null,
    enabled: job.resamples_done > 0,
    // The drawing shares its cores with the run, so it is renewed sparingly.
    refetchInterval: ({ state }) =>
      state.data?.resamples === job.resamples_done
        ? false
        : Math.max(1200, state.data?.genes.length ?? 0),
  });
  const { resamples, shuffles } = job.plan;
  const measuringChance = shuffles > 0 && job.resamples_done === resamples;

  return (
    <main className="running">
      <section className="progress">
        <div className="row apart">
          <div role="status">
            <b>
              {job.state === "queued"
                ? "Waiting for a worker"
                : resamples
                  ? `${job.resamples_done} of ${count(resamples, "resample")} done`
                  : "Fitting one network"}
            </b>
            {measuringChance && " · measuring chance on shuffled data"}
            {connected
              ? job.seconds_left !== null && ` · about ${duration(job.seconds_left)} left`
              : " · the server is not answering; the run goes on when it is back"}
          </div>
          <button onClick={() => cancel.mutate()}>Cancel</button>
        </div>
        <progress aria-label="Progress" value={job.progress} />
        <Problem error={cancel.error} />
      </section>
      <div className="stage">
        {provisional.data ? (
          <Provisional network={provisional.data} />
        ) : (
          <p className="overlay faint">The run goes on if you close this tab.</p>
        )}
      </div>
    </main>
  );
}

const MOST_SKETCHED = 1200;

function Provisional({ network }: { network: Network }) {
  // Among a few resamples, half is soon reached by luck.
  const least = Math.min(1, 0.5 + 0.5 / Math.sqrt(network.resamples));
  const shown = useMemo(() => shownEdges(network, least), [network, least]);
  const [sketch, setSketch] = useState<{
    network: Network;
    shown: number[];
    positions: Positions;
  }>();
  const latest = useRef<Positions>(new Map());
  useEffect(() => {
    const drawn = shown.slice(0, MOST_SKETCHED);
    const main = drawn.map((edge) => ends(network, edge));
    return arrangeAside(
      { kind: "force", main, extra: [], start: latest.current, anchors: new Map(), ticks: 50 },
      (positions) => {
        latest.current = positions;
        setSketch({ network, shown: drawn, positions });
      },
    );
  }, [network, shown]);
  return (
    <>
      {sketch && <NetworkCanvas {...sketch} provisional />}
      <p className="corner badge">
        Provisional: {count(shown.length, "link")} from {count(network.resamples, "resample")}, not
        yet checked against chance
      </p>
    </>
  );
}
