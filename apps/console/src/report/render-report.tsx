import type { Report } from "@mishap/results/report";
import { jobTitle } from "@mishap/results/wording/jobs/describe-job";
import { printable } from "@mishap/results/wording/printable";
import type { ReactNode } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import figures from "../results/figures.css?inline";
import base from "../styles/base.css?inline";
import results from "../styles/results.css?inline";
import own from "./report.css?inline";
import { ReportBody } from "./report-body.tsx";

const styles = base + results + figures + own;

/** One file with no script, whose policy lets it load nothing and run nothing. */
export async function renderReport(report: Report): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(styles));
  const styleHash = btoa(String.fromCharCode(...new Uint8Array(digest)));
  const policy = `default-src 'none'; img-src data:; style-src 'sha256-${styleHash}'; base-uri 'none'; form-action 'none'`;
  const page: ReactNode = (
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta httpEquiv="Content-Security-Policy" content={policy} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`Mishap: ${printable(jobTitle(report.job))}`}</title>
        <style>{styles}</style>
      </head>
      <body>
        <ReportBody {...report} />
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToStaticMarkup(page)}\n`;
}
