import { errorMessage } from "@mishap/runtime/error-message";
import { DOMParser, type Element, onErrorStopParsing } from "@xmldom/xmldom";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface AccessibleNode {
  /** The AT-SPI role, such as `push-button`. */
  tag: string;
  name: string;
  text: string;
  className: string;
  description: string;
  states: ReadonlySet<string>;
  image: boolean;
  /** Null unless the node is on show. */
  box: Box | null;
}

export const namespace = (name: string): string => `https://accessibility.ubuntu.example.org/ns/${name}`;

/** Every node of a guest's accessibility tree, in document order. */
export function parseTree(xml: string): AccessibleNode[] {
  try {
    const document = new DOMParser({ onError: onErrorStopParsing }).parseFromString(xml, "text/xml");
    return Array.from(document.getElementsByTagName("*"), readNode);
  } catch (error) {
    throw new Error(`The accessibility tree is not well-formed XML: ${errorMessage(error).slice(0, 200)}`);
  }
}

function readNode(element: Element): AccessibleNode {
  const first = element.firstChild;
  const states = Array.from(element.attributes)
    .filter((attribute) => attribute.namespaceURI === namespace("state") && attribute.value === "true")
    .map((attribute) => String(attribute.localName));
  return {
    tag: element.tagName,
    name: element.getAttribute("name") ?? "",
    text: first?.nodeType === element.TEXT_NODE ? (first.nodeValue ?? "") : "",
    className: element.getAttributeNS(namespace("attributes"), "class") ?? "",
    description: element.getAttributeNS(namespace("attributes"), "description") ?? "",
    states: new Set(states),
    image: element.getAttribute("image") === "true",
    box: readBox(element),
  };
}

function readBox(element: Element): Box | null {
  const pair = (name: string) =>
    /^\((-?\d+), ?(-?\d+)\)$/.exec(element.getAttributeNS(namespace("component"), name) ?? "");
  const [position, size] = [pair("screencoord"), pair("size")];
  if (!position || !size) return null;
  return { x: Number(position[1]), y: Number(position[2]), width: Number(size[1]), height: Number(size[2]) };
}
