import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { answer, api, byId, type Schemas } from "../api/client";
import { Dialog } from "../ui/Dialog";
import { Problem } from "../ui/states";
import { usage, type Member } from "./usage";

interface MemberCardProps {
  member: Member;
  onInvitation: (invitation: Schemas["Invitation"]) => void;
}

export function MemberCard({ member, onInvitation }: MemberCardProps) {
  const { id, name } = member;
  const setLimits = (form: FormData) => {
    const number = (key: string, scale: number) =>
      form.get(key) ? Math.round(Number(form.get(key)) * scale) : null;
    const body = { max_jobs: number("jobs", 1), max_bytes: number("storage", 1e9) };
    return answer(api.PATCH("/api/members/{id}", { ...byId(id), body }));
  };
  const renew = () => answer(api.POST("/api/members/{id}/token", byId(id))).then(onInvitation);
  const remove = (form: FormData) =>
    answer(
      api.DELETE("/api/members/{id}", {
        params: { path: { id }, query: { delete_data: form.has("delete") } },
      }),
    );
  return (
    <section className="card row apart" aria-label={name}>
      <div>
        <h2>{name}</h2>
        <span className="faint">{usage(member)}</span>
      </div>
      <div className="actions">
        <Action label="Limits" title={`Limits for ${name}`} confirm="Save" act={setLimits}>
          <label>
            Runs queued or running at once
            <input name="jobs" type="number" min={0} defaultValue={member.max_jobs ?? ""} />
          </label>
          <label>
            Storage, in GB
            <input
              name="storage"
              type="number"
              min={0}
              step="any"
              defaultValue={(member.max_bytes ?? 0) / 1e9}
            />
          </label>
          <small className="faint">Leave one empty for the server’s default.</small>
        </Action>
        <Action label="New link" title={`A new link for ${name}?`} confirm="Make it" act={renew}>
          <p>Their old link stops working, and their browsers are signed out. Their data stays.</p>
        </Action>
        <Action label="Remove" title={`Remove ${name}?`} confirm="Remove" danger act={remove}>
          <p>
            They are shut out at once, their share links are revoked, and runs under way are
            cancelled. Their data sets and runs pass to you.
          </p>
          <label className="row">
            <input name="delete" type="checkbox" />
            Delete their data instead. This cannot be undone.
          </label>
        </Action>
      </div>
    </section>
  );
}

interface ActionProps {
  label: string;
  title: string;
  confirm: string;
  danger?: boolean;
  act: (form: FormData) => Promise<unknown>;
  children: ReactNode;
}

function Action({ label, title, confirm, danger, act, children }: ActionProps) {
  const [open, setOpen] = useState(false);
  const client = useQueryClient();
  const change = useMutation({
    mutationFn: act,
    onSuccess: () => {
      setOpen(false);
      return client.invalidateQueries({ queryKey: ["members"] });
    },
  });
  return (
    <>
      <button className="quiet" onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <form
            className="entries"
            onSubmit={(event) => {
              event.preventDefault();
              change.mutate(new FormData(event.currentTarget));
            }}
          >
            {children}
            <Problem error={change.error} />
            <div className="row end">
              <button className={danger ? "danger" : "primary"} disabled={change.isPending}>
                {confirm}
              </button>
            </div>
          </form>
        </Dialog>
      )}
    </>
  );
}
