import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import "./app/base.css";
import { ApiError } from "./api/client";
import { App } from "./app/App";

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

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <QueryClientProvider client={client}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
