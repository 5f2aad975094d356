import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { takeTokenFromLink } from "./api/token.ts";
import { createQueryClient } from "./api/use-api.ts";
import { App } from "./app.tsx";
import { dropStrayClicks } from "./drop-stray-clicks.ts";
import "./styles/base.css";
import "./styles/results.css";
import "./styles/console.css";
import "./components/controls.css";
import "./compare/compare.css";
import "./jobs/jobs.css";
import "./new-job/new-job.css";
import "./findings/findings.css";
import "./replay/replay.css";
import "./requests/requests.css";
import "./results/figures.css";
import "./review/review.css";
import "./seeds/seeds.css";
import "./suites/suites.css";

dropStrayClicks();
takeTokenFromLink();
window.addEventListener("hashchange", takeTokenFromLink);

createRoot(document.getElementById("root") ?? document.body).render(
  <StrictMode>
    <QueryClientProvider client={createQueryClient()}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
