import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { StrictMode, type ReactNode } from "react";
import { createRoot } from "react-dom/client";
import "./app/base.css";
import { ApiError } from "./api/client";
import { offline, openOffline } from "./api/offline";
import { App } from "./app/App";
import { Result } from "./network/Result";

const client = new QueryClient({
  defaultOptions: {
    queries: {
      // The server is often on this machine, so being offline is no reason not to ask.
      networkMode: "always",
      retry: (failures, error) => !(error instanceof ApiError) && failures < 2,
      refetchOnWindowFocus: false,
    },
    mutations: { networkMode: "always" },
  },
});

const show = (page: ReactNode) =>
  createRoot(document.getElementById("root")!).render(
    <StrictMode>
      <QueryClientProvider client={client}>{page}</QueryClientProvider>
    </StrictMode>,
  );

if (offline) {
  void openOffline().then(({ view, credit, about }) =>
    show(
      <Result
        source={{ scope: "shared", id: "file" }}
        trail={about.dataset}
        {...{ view, credit }}
      />,
    ),
  );
} else show(<App />);
