import { useId } from "react";

interface SelectProps<Key extends string> {
  label: string;
  titles: Record<Key, string>;
  /** The title of choosing nothing, where that is allowed. */
  none?: string;
  value?: Key;
  onChange: (value?: Key) => void;
}

export function Select<Key extends string>(props: SelectProps<Key>) {
  const { label, titles, none, value, onChange } = props;
  const id = useId();
  return (
    <div className="select">
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        value={value ?? ""}
        onChange={({ target }) => onChange((target.value as Key) || undefined)}
      >
        {none && <option value="">{none}</option>}
        {Object.entries<string>(titles).map(([key, title]) => (
          <option key={key} value={key}>
            {title}
          </option>
        ))}
      </select>
    </div>
  );
}
