import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { answer, api, type Schemas } from "../api/client";
import { useServer } from "../api/queries";
import { Header } from "../app/Header";
import { CopyField } from "../ui/CopyField";
import { Dialog } from "../ui/Dialog";
import { Problem, Waiting } from "../ui/states";
import { MemberCard } from "./MemberCard";

export function MembersPage() {
  const localOnly = useServer().data?.local_only;
  const [name, setName] = useState("");
  const [invitation, setInvitation] = useState<Schemas["Invitation"]>();
  const members = useQuery({
    queryKey: ["members"],
    queryFn: () => answer(api.GET("/api/members")),
  });
  const invite = useMutation({
    mutationFn: () => answer(api.POST("/api/members", { body: { name } })),
    onSuccess: (made) => {
      setInvitation(made);
      setName("");
      return members.refetch();
    },
  });
  return (
    <>
      <Header trail="Members" />
      <main className="page narrow">
        <h1>Members</h1>
        <p>
          Each member signs in with a link of their own, and sees only their own data sets and runs.
        </p>
        {localOnly && (
          <p className="caution">
            This server can be reached only from this machine. To let others in, start it with{" "}
            <code>--host 0.0.0.0</code>. Behind a proxy or in a container, set{" "}
            <code>GENEWIRE_PUBLIC_URL</code> to the address that others use.
          </p>
        )}
        {members.data ? (
          <form
            className="row"
            onSubmit={(event) => {
              event.preventDefault();
              invite.mutate();
            }}
          >
            <input
              className="grows"
              aria-label="Name"
              placeholder="The new member’s name"
              required
              maxLength={100}
              value={name}
              onChange={({ target }) => setName(target.value)}
            />
            <button className="primary" disabled={invite.isPending}>
              Invite
            </button>
          </form>
        ) : (
          <Waiting query={members} />
        )}
        <Problem error={invite.error} />
        {members.data?.map((member) => (
          <MemberCard key={member.id} member={member} onInvitation={setInvitation} />
        ))}
        {invitation && (
          <Dialog
            title={`The link for ${invitation.name}`}
            onClose={() => setInvitation(undefined)}
          >
            <p>
              Send it to them alone: it is their password. It is not shown again, but you can make a
              new one.
            </p>
            <div className="row">
              <CopyField label="Invitation" text={invitation.url} />
            </div>
          </Dialog>
        )}
      </main>
    </>
  );
}
