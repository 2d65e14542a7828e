import { base } from "../api/client";
import { Notice } from "../ui/states";
import { Header } from "./Header";

export function SignIn() {
  return (
    <>
      <Header guest />
      <Notice title="Sign in">
        <p>
          Open your invitation, or the link that <code>genewire serve</code> printed; or paste the
          token from its end.
        </p>
        <form action={`${base}/login`} className="row">
          <input name="token" type="password" aria-label="Token" placeholder="Token" required />
          <button className="primary">Sign in</button>
        </form>
        {location.search === "?refused" && (
          <p role="alert" className="problem">
            That token does not open this server. It may have been replaced: ask the server’s owner
            for a new link.
          </p>
        )}
      </Notice>
    </>
  );
}
