interface ChoiceProps<Key extends string> {
  label: string;
  titles: Partial<Record<Key, string>>;
  value: Key;
  onChange: (value: Key) => void;
  look?: "tabs" | "segments";
}

export function Choice<Key extends string>(props: ChoiceProps<Key>) {
  const { label, titles, value, onChange, look = "segments" } = props;
  return (
    <div role="group" aria-label={label} className={look}>
      {(Object.keys(titles) as Key[]).map((key) => (
        <button key={key} aria-pressed={key === value} onClick={() => onChange(key)}>
          {titles[key]}
        </button>
      ))}
    </div>
  );
}
