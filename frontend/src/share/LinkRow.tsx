import { useMutation, useQueryClient } from "@tanstack/react-query";
import { answer, api, byId, type Schemas } from "../api/client";
import { CopyField } from "../ui/CopyField";
import { moment } from "../ui/format";
import { Problem } from "../ui/states";

export function LinkRow({ link }: { link: Schemas["ShareOut"] }) {
  const client = useQueryClient();
  const revoke = useMutation({
    mutationFn: () => answer(api.DELETE("/api/shares/{id}", byId(link.id))),
    onSuccess: () => client.invalidateQueries({ queryKey: ["shares"] }),
  });
  return (
    <div>
      <div className="row">
        <CopyField label="Share link" text={link.url} />
        <button className="quiet" onClick={() => revoke.mutate()}>
          Revoke
        </button>
      </div>
      <small className="faint">
        Made {moment(link.created)}, {link.with_values ? "with" : "without"} the values.{" "}
        {link.expires ? `Expires ${moment(link.expires)}.` : "Does not expire."}
      </small>
      <Problem error={revoke.error} />
    </div>
  );
}
