import { Notice } from "../ui/states";
import { Header } from "./Header";

export function SignIn() {
  return (
    <>
      <Header guest />
      <Notice title="Sign in">
        <p>
          Open the link that <code>genewire serve</code> printed, or paste the token from its end.
        </p>
        <form action="/login" className="row">
          <input name="token" type="password" aria-label="Token" placeholder="Token" required />
          <button className="primary">Sign in</button>
        </form>
        {location.search === "?refused" && (
          <p role="alert" className="problem">
            That is not this server’s token.
          </p>
        )}
      </Notice>
    </>
  );
}
