import { Link } from "wouter";
import { base } from "../api/client";
import { useMe, useServer } from "../api/queries";

export function Account() {
  const me = useMe().data;
  const localOnly = useServer().data?.local_only;
  return (
    <nav className="actions" aria-label="Account">
      <Link href="/links" className="button quiet">
        Share links
      </Link>
      {me?.is_owner && (
        <Link href="/members" className="button quiet">
          Members
        </Link>
      )}
      {me && !(me.is_owner && localOnly) && (
        <form method="post" action={`${base}/logout`}>
          <button className="quiet">Sign out{!me.is_owner && ` ${me.name}`}</button>
        </form>
      )}
    </nav>
  );
}
