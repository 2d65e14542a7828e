import { useId } from "react";
import type { Schemas } from "../api/client";
import { useServer } from "../api/queries";
import type { Settings } from "./useSettings";

interface SettingsFormProps {
  title: string;
  groups: string[];
  settings: Settings;
  /** What the defaults that depend on the data came to. */
  settled?: Record<string, unknown>;
  onChange: (key: string, value: string) => void;
}

/** Built from the server's own list of settings, so a new one needs no code here. */
export function SettingsForm({ title, groups, settings, settled, onChange }: SettingsFormProps) {
  const all = useServer().data!.settings;
  const fields = all.filter(({ key }) => groups.includes(key)).flatMap((group) => group.settings);
  return (
    <details>
      <summary>{title}</summary>
      <div className="settings">
        {fields.map((setting) => {
          const value = settings[setting.key] ?? "";
          const used = value ? undefined : settled?.[setting.key];
          const usual = ["string", "number", "boolean"].includes(typeof used)
            ? `${used as string}`
            : "";
          return (
            <Field
              key={setting.key}
              setting={setting}
              value={value}
              usual={setting.default || usual}
              onChange={(next) => next !== value && onChange(setting.key, next)}
            />
          );
        })}
      </div>
    </details>
  );
}

interface FieldProps {
  setting: Schemas["Setting"];
  value: string;
  usual: string;
  onChange: (value: string) => void;
}

function Field({ setting, value, usual, onChange }: FieldProps) {
  const id = useId();
  const shared = { id, "aria-describedby": `${id}-help` };
  return (
    <div>
      <label htmlFor={id}>{setting.title}</label>
      {setting.kind === "choice" ? (
        <select {...shared} value={value} onChange={({ target }) => onChange(target.value)}>
          <option value="">{usual ? `${usual} (default)` : "automatic"}</option>
          {setting.choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <input
          {...shared}
          key={value}
          defaultValue={value}
          placeholder={usual}
          inputMode={setting.kind === "text" ? "text" : "decimal"}
          onBlur={({ target }) => onChange(target.value.trim())}
          onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
        />
      )}
      <small id={`${id}-help`}>{setting.help}</small>
    </div>
  );
}
