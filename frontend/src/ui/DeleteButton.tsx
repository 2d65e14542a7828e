import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { Dialog } from "./Dialog";
import { Problem } from "./states";

interface DeleteButtonProps {
  what: string;
  consequence: string;
  onDelete: () => Promise<unknown>;
}

export function DeleteButton({ what, consequence, onDelete }: DeleteButtonProps) {
  const [asking, setAsking] = useState(false);
  const client = useQueryClient();
  const remove = useMutation({ mutationFn: onDelete, onSuccess: () => client.invalidateQueries() });
  return (
    <>
      <button className="quiet" aria-label={`Delete ${what}`} onClick={() => setAsking(true)}>
        Delete
      </button>
      {asking && (
        <Dialog title={`Delete ${what}?`} onClose={() => setAsking(false)}>
          <p>{consequence} This cannot be undone.</p>
          <Problem error={remove.error} />
          <div className="row end">
            <button onClick={() => setAsking(false)}>Keep it</button>
            <button className="danger" onClick={() => remove.mutate()}>
              Delete
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
