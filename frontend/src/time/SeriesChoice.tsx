interface SeriesChoiceProps {
  /** Names may repeat. */
  names?: string[];
  value?: string;
  onChange: (name: string) => void;
}

export function SeriesChoice({ names, value, onChange }: SeriesChoiceProps) {
  const distinct = [...new Set(names)];
  if (distinct.length < 2) return null;
  return (
    <select aria-label="Series" value={value} onChange={({ target }) => onChange(target.value)}>
      {distinct.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}
