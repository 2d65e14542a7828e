import type { ReactNode } from "react";

export function Notice({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <section className="notice">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Problem({ error, children }: { error: Error | null; children?: ReactNode }) {
  if (!error) return null;
  const unreachable = "The server did not answer. Check that genewire is still running.";
  return (
    <div role="alert" className="problem">
      <p>{error instanceof TypeError ? unreachable : error.message}</p>
      {children}
    </div>
  );
}

interface Pending {
  error: Error | null;
  refetch: () => unknown;
}

/** What stands in for a query's data until it has some. */
export function Waiting({ query }: { query: Pending }) {
  return (
    <div className="waiting">
      {query.error ? (
        <Problem error={query.error}>
          <button onClick={() => query.refetch()}>Try again</button>
        </Problem>
      ) : (
        <span role="status" className="spinner" aria-label="Loading" />
      )}
    </div>
  );
}
