/** Rows of a term, its value and, optionally, what the value means. */
export function Facts({ rows }: { rows: [string, string, string?][] }) {
  return (
    <dl className="facts">
      {rows.map(([term, value, meaning]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{value}</dd>
          {meaning && <dd className="faint">{meaning}</dd>}
        </div>
      ))}
    </dl>
  );
}
