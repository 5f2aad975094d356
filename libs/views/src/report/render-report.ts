import { hash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { jobTitle } from "@mishap/results/wording/describe-job";
import { createElement as h } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { type Report, ReportBody } from "./report-body.ts";

/** One file with no script, whose policy lets it load nothing and run nothing. */
export async function renderReport(report: Report): Promise<string> {
  const read = (name: string): Promise<string> =>
    readFile(`${import.meta.dirname}/../styles/${name}`, "utf8");
  const styles = (await read("base.css")) + (await read("results.css"));
  const policy = `default-src 'none'; img-src data:; style-src 'sha256-${hash("sha256", styles, "base64")}'; base-uri 'none'; form-action 'none'`;
  const head = h(
    "head",
    null,
    h("meta", { charSet: "utf-8" }),
    h("meta", { httpEquiv: "Content-Security-Policy", content: policy }),
    h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    h("title", null, `Mishap: ${jobTitle(report.job)}`),
    h("style", null, styles),
  );
  const page = h("html", { lang: "en" }, head, h("body", null, h(ReportBody, report)));
  return `<!doctype html>\n${renderToStaticMarkup(page)}\n`;
}
