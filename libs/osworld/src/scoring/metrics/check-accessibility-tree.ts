import { namespace } from "@mishap/guest/accessibility/parse-tree";
import { errorMessage } from "@mishap/runtime/error-message";
import { DOMParser, onErrorStopParsing } from "@xmldom/xmldom";
import { selectAll } from "css-select";
import { DomUtils, parseDocument } from "htmlparser2";
import xpath from "xpath";
import { z } from "zod";
import { metric, Unscorable } from "../metric.ts";
import { fuzzyRatio } from "../similarity.ts";
import { orIssue, Strings } from "../value-schemas.ts";

const prefixes = {
  st: "state",
  attr: "attributes",
  cp: "component",
  doc: "document",
  docattr: "document/attributes",
  txt: "text",
  val: "value",
  act: "action",
};
const select = xpath.useNamespaces(
  Object.fromEntries(Object.entries(prefixes).map(([prefix, name]) => [prefix, namespace(name)])),
);

const Wanted = z.object({ text: z.string().optional(), exact: z.boolean().default(true) });
const Rule = z.union([Wanted.extend({ xpath: z.string() }), Wanted.extend({ selectors: Strings })]);
const Tree = z.string().transform(
  orIssue((xml) => ({
    xml,
    document: new DOMParser({ onError: onErrorStopParsing }).parseFromString(xml, "text/xml"),
  })),
);

export const checkAccessibilityTree = metric({ result: Tree, expected: z.array(Rule) }, (tree, rules) =>
  rules.reduce((product, rule) => {
    const { text, exact } = rule;
    const score = (found: string): number => {
      if (text === undefined) return 1;
      return exact ? Number(found === text) : fuzzyRatio(found, text);
    };
    return product * textsOfMatches(tree, rule).reduce((best, found) => Math.max(best, score(found)), 0);
  }, 1),
);

/** A node's own text comes before its children. */
function textsOfMatches({ xml, document }: z.infer<typeof Tree>, rule: z.infer<typeof Rule>): string[] {
  try {
    if ("xpath" in rule) {
      const nodes = select(rule.xpath, document as never);
      if (!xpath.isArrayOfNodes(nodes)) throw new Error("it selects no nodes");
      return nodes.map(({ firstChild }) => firstChild?.nodeValue ?? "");
    }
    // css-select knows no namespaces, but the guest's prefixes are always the same.
    const selector = rule.selectors.join(",").replaceAll(/\[(\w+)\|(?!=)/g, "[$1\\:");
    const matches = selectAll(selector, parseDocument(xml, { xmlMode: true }).children, { xmlMode: true });
    return matches.map((node) => {
      const [first] = DomUtils.getChildren(node);
      return first?.type === "text" ? first.data : "";
    });
  } catch (error) {
    throw new Unscorable(`The evaluator has an unusable selector: ${errorMessage(error)}`);
  }
}
