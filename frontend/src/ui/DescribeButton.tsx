import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { Dialog } from "./Dialog";
import { Problem } from "./states";

interface Texts {
  name: string;
  note: string;
}

interface DescribeProps extends Texts {
  what: string;
  /** What it is called while it has no name. Without this, it needs one. */
  unnamed?: string;
  onSave: (texts: Texts) => Promise<unknown>;
}

export function DescribeButton(props: DescribeProps) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        className="quiet"
        aria-label={`Name and notes of ${props.what}`}
        onClick={() => setOpen(true)}
      >
        Name and notes
      </button>
      {open && <DescribeDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function DescribeDialog({
  unnamed,
  onSave,
  onClose,
  ...given
}: DescribeProps & { onClose: () => void }) {
  const [name, setName] = useState(given.name);
  const [note, setNote] = useState(given.note);
  const client = useQueryClient();
  const save = useMutation({
    mutationFn: () => onSave({ name, note }),
    onSuccess: async () => {
      await client.invalidateQueries({ queryKey: ["jobs"] });
      await client.invalidateQueries({ queryKey: ["datasets"] });
      onClose();
    },
  });
  return (
    <Dialog title="Name and notes" onClose={onClose}>
      <form
        className="entries"
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate();
        }}
      >
        <label>
          Name
          <input
            value={name}
            placeholder={unnamed}
            required={!unnamed}
            maxLength={200}
            onChange={({ target }) => setName(target.value)}
          />
        </label>
        <label>
          Notes
          <textarea
            rows={5}
            value={note}
            maxLength={10_000}
            onChange={({ target }) => setNote(target.value)}
          />
        </label>
        <small className="faint">Share links never show the notes.</small>
        <Problem error={save.error} />
        <div className="row end">
          <button className="primary" disabled={save.isPending}>
            Save
          </button>
        </div>
      </form>
    </Dialog>
  );
}
