import { type ReactNode, useEffect, useState } from "react";
import { HashRouter, NavLink, Route, Routes } from "react-router";
import { setToken, useToken } from "./api/token.ts";
import { useLive } from "./api/use-live.ts";
import { ComparePage } from "./compare/compare-page.tsx";
import { GatePage } from "./compare/gate-page.tsx";
import { ConnectionBanner } from "./components/connection-banner.tsx";
import { PageFrame } from "./components/page-frame.tsx";
import { Empty } from "./components/states.tsx";
import { FindingPage } from "./findings/finding-page.tsx";
import { FindingsPage } from "./findings/findings-page.tsx";
import { EpisodesPage } from "./jobs/episodes-page.tsx";
import { JobLayout } from "./jobs/job-layout.tsx";
import { JobsPage } from "./jobs/jobs-page.tsx";
import { ProgressPage } from "./jobs/progress-page.tsx";
import { NewJobPage } from "./new-job/new-job-page.tsx";
import { EpisodePage } from "./replay/episode-page.tsx";
import { RequestPage } from "./requests/request-page.tsx";
import { RequestsPage } from "./requests/requests-page.tsx";
import { ResultsPage } from "./results/results-page.tsx";
import { ReviewPage } from "./review/review-page.tsx";
import { SeedPage } from "./seeds/seed-page.tsx";
import { SeedsPage } from "./seeds/seeds-page.tsx";
import { SignInPage } from "./sign-in-page.tsx";
import { SuitePage } from "./suites/suite-page.tsx";
import { SuitesPage } from "./suites/suites-page.tsx";

const THEME_KEY = "mishap.theme";

export function App(): ReactNode {
  const token = useToken();
  return token ? <Console key={token} /> : <SignInPage />;
}

function Console(): ReactNode {
  const connection = useLive();
  return (
    // With transitions, a fast second key would act on what the first one has just left.
    <HashRouter useTransitions={false}>
      <header className="top-bar">
        <a className="brand" href="#/">
          <img src="icon.svg" alt="" width={22} height={22} /> Mishap
        </a>
        <nav aria-label="Main">
          <NavLink to="/" end>
            Jobs
          </NavLink>
          <NavLink to="/suites">Suites</NavLink>
          <NavLink to="/review">Review</NavLink>
          <NavLink to="/compare">Compare</NavLink>
        </nav>
        <ThemeSwitch />
        <button type="button" onClick={() => setToken(null)}>
          Sign out
        </button>
      </header>
      <PageFrame banner={<ConnectionBanner connection={connection} />}>
        <Routes>
          <Route index element={<JobsPage />} />
          <Route path="jobs/new" element={<NewJobPage />} />
          <Route path="jobs/:jobId" element={<JobLayout />}>
            <Route index element={<ProgressPage />} />
            <Route path="results" element={<ResultsPage />} />
            <Route path="findings" element={<FindingsPage />} />
            <Route path="episodes" element={<EpisodesPage />} />
            <Route path="requests" element={<RequestsPage />} />
            <Route path="gate" element={<GatePage />} />
            <Route path="seeds" element={<SeedsPage />} />
            <Route path="seeds/:taskId/:seedId" element={<SeedPage />} />
          </Route>
          <Route path="findings/:findingId" element={<FindingPage />} />
          <Route path="episodes/:episodeId" element={<EpisodePage />} />
          <Route path="requests/:requestId" element={<RequestPage />} />
          <Route path="suites" element={<SuitesPage />} />
          <Route path="suites/:name" element={<SuitePage />} />
          <Route path="review" element={<ReviewPage />} />
          <Route path="compare" element={<ComparePage />} />
          <Route
            path="*"
            element={
              <Empty title="No such page">
                Go back to <a href="#/">the jobs</a>.
              </Empty>
            }
          />
        </Routes>
      </PageFrame>
    </HashRouter>
  );
}

function ThemeSwitch(): ReactNode {
  const [theme, setTheme] = useState(() => localStorage.getItem(THEME_KEY) ?? "system");
  useEffect(() => {
    localStorage.setItem(THEME_KEY, theme);
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return (
    <select aria-label="Theme" value={theme} onChange={({ target }) => setTheme(target.value)}>
      <option value="system">System theme</option>
      <option value="light">Light</option>
      <option value="dark">Dark</option>
    </select>
  );
}
