import type { ReactNode } from "react";
import { Link, Route, Router, Switch } from "wouter";
import { ApiError, base } from "../api/client";
import { useServer } from "../api/queries";
import { DataPage } from "../data/DataPage";
import { HomePage } from "../home/HomePage";
import { MembersPage } from "../members/MembersPage";
import { RunPage } from "../run/RunPage";
import { LinksPage } from "../share/LinksPage";
import { SharedPage } from "../share/SharedPage";
import { Notice, Waiting } from "../ui/states";
import { Header } from "./Header";
import "./manage.css";
import { SignIn } from "./SignIn";

export const App = () => (
  <Router base={base}>
    <Pages />
  </Router>
);

function Pages() {
  return (
    <Switch>
      <Route path="/s/:id">{({ id }) => <SharedPage id={id} />}</Route>
      <Route>
        <SignedIn>
          <Switch>
            <Route path="/" component={HomePage} />
            <Route path="/links" component={LinksPage} />
            <Route path="/members" component={MembersPage} />
            <Route path="/datasets/:id">{({ id }) => <DataPage key={id} id={id} />}</Route>
            <Route path="/runs/:id">{({ id }) => <RunPage key={id} id={id} />}</Route>
            <Route>
              <Header />
              <Notice title="There is no such page">
                <Link href="/">Back to your data sets</Link>
              </Notice>
            </Route>
          </Switch>
        </SignedIn>
      </Route>
    </Switch>
  );
}

function SignedIn({ children }: { children: ReactNode }) {
  const server = useServer();
  if (server.error instanceof ApiError && server.error.status === 401) return <SignIn />;
  return server.data ? children : <Waiting query={server} />;
}
