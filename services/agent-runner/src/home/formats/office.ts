import { zipSync } from "fflate";

type Cell = string | number | { formula: string; value: number };

const openXml = "http://schemas.openxmlformats.org";
const mainType = "application/vnd.openxmlformats-officedocument";
const openDocument = "urn:oasis:names:tc:opendocument:xmlns";

export function docx(title: string, ...paragraphs: string[]): Uint8Array {
  const paragraph = (text: string, look: string): string =>
    `<w:p><w:pPr><w:spacing w:after="160"/></w:pPr><w:r><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri"/>${look}</w:rPr><w:t>${escaped(text)}</w:t></w:r></w:p>`;
  const body = [
    paragraph(title, '<w:b/><w:sz w:val="32"/>'),
    ...paragraphs.map((text) => paragraph(text, '<w:sz w:val="22"/>')),
  ];
  return officePackage({
    "[Content_Types].xml": contentTypes({ "word/document.xml": "wordprocessingml.document.main" }),
    "_rels/.rels": relationships([["officeDocument", "word/document.xml"]]),
    "word/document.xml": `<w:document xmlns:w="${openXml}/wordprocessingml/2006/main"><w:body>${body.join("")}</w:body></w:document>`,
  });
}

/** Each sheet's first row is its heading. */
export function xlsx(sheets: Record<string, Cell[][]>): Uint8Array {
  const space = `xmlns="${openXml}/spreadsheetml/2006/main"`;
  const parts = Object.entries(sheets).map(([name, rows], index) => ({
    target: `worksheets/sheet${index + 1}.xml`,
    entry: `<sheet name="${name}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`,
    xml: `<worksheet ${space}><cols><col min="1" max="6" width="22" customWidth="1"/></cols><sheetData>${rows.map(row).join("")}</sheetData></worksheet>`,
  }));
  const font = (weight: string): string => `<font>${weight}<sz val="11"/><name val="Calibri"/></font>`;
  return officePackage({
    "[Content_Types].xml": contentTypes({
      "xl/workbook.xml": "spreadsheetml.sheet.main",
      "xl/styles.xml": "spreadsheetml.styles",
      ...Object.fromEntries(parts.map(({ target }) => [`xl/${target}`, "spreadsheetml.worksheet"])),
    }),
    "_rels/.rels": relationships([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook ${space} xmlns:r="${openXml}/officeDocument/2006/relationships"><sheets>${parts.map(({ entry }) => entry).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationships([
      ...parts.map(({ target }): [string, string] => ["worksheet", target]),
      ["styles", "styles.xml"],
    ]),
    "xl/styles.xml": `<styleSheet ${space}><fonts>${font("")}${font("<b/>")}</fonts><fills><fill><patternFill patternType="none"/></fill></fills><borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf fontId="0" xfId="0"/><xf fontId="1" xfId="0" applyFont="1"/></cellXfs><cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`,
    ...Object.fromEntries(parts.map(({ target, xml }) => [`xl/${target}`, xml])),
  });
}

/** Each slide is its title and then its lines. */
export function odp(...slides: [string, ...string[]][]): Uint8Array {
  const type = "application/vnd.oasis.opendocument.presentation";
  const frame = (role: string, top: number, height: number, texts: string[]): string =>
    `<draw:frame presentation:class="${role}" presentation:style-name="${role}" svg:x="2cm" svg:y="${top}cm" svg:width="24cm" svg:height="${height}cm"><draw:text-box>${texts.map((text) => `<text:p>${escaped(text)}</text:p>`).join("")}</draw:text-box></draw:frame>`;
  const pages = slides.map(
    ([title, ...texts]) =>
      `<draw:page>${frame("title", 1, 3, [title])}${frame("subtitle", 5, 8, texts)}</draw:page>`,
  );
  const style = (name: string, size: number): string =>
    `<style:style style:name="${name}" style:family="presentation"><style:graphic-properties draw:fill="none" draw:stroke="none"/><style:text-properties fo:font-size="${size}pt"/></style:style>`;
  const prefixes = { draw: "drawing", svg: "svg-compatible", fo: "xsl-fo-compatible" };
  const spaces = [
    ...["office", "text", "style", "presentation"].map((own) => [own, own]),
    ...Object.entries(prefixes),
  ]
    .map(([prefix, name]) => `xmlns:${prefix}="${openDocument}:${name}:1.0"`)
    .join(" ");
  return officePackage({
    mimetype: type,
    "META-INF/manifest.xml": `<manifest:manifest xmlns:manifest="${openDocument}:manifest:1.0" manifest:version="1.2"><manifest:file-entry manifest:full-path="/" manifest:media-type="${type}"/><manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/></manifest:manifest>`,
    "content.xml": `<office:document-content ${spaces} office:version="1.2"><office:automatic-styles>${style("title", 40)}${style("subtitle", 26)}</office:automatic-styles><office:body><office:presentation>${pages.join("")}</office:presentation></office:body></office:document-content>`,
  });
}

function row(cells: Cell[], index: number): string {
  const written = cells.map((cell, column) => {
    const start = `<c r="${"ABCDEF"[column]}${index + 1}"${index === 0 ? ' s="1"' : ""}`;
    if (typeof cell === "string") return `${start} t="inlineStr"><is><t>${escaped(cell)}</t></is></c>`;
    if (typeof cell === "number") return `${start}><v>${cell}</v></c>`;
    return `${start}><f>${cell.formula}</f><v>${cell.value}</v></c>`;
  });
  return `<row r="${index + 1}">${written.join("")}</row>`;
}

function contentTypes(parts: Record<string, string>): string {
  const overrides = Object.entries(parts).map(
    ([name, type]) => `<Override PartName="/${name}" ContentType="${mainType}.${type}+xml"/>`,
  );
  return `<Types xmlns="${openXml}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${overrides.join("")}</Types>`;
}

function relationships(targets: [type: string, target: string][]): string {
  const listed = targets.map(
    ([type, target], index) =>
      `<Relationship Id="rId${index + 1}" Type="${openXml}/officeDocument/2006/relationships/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${openXml}/package/2006/relationships">${listed.join("")}</Relationships>`;
}

function officePackage(parts: Record<string, string>): Uint8Array {
  const entries = Object.entries(parts).map(([name, text]) => [
    name,
    // OpenDocument is recognised by this part's plain bytes.
    name === "mimetype"
      ? [Buffer.from(text), { level: 0 }]
      : Buffer.from(`<?xml version="1.0" encoding="UTF-8"?>\n${text}`),
  ]);
  return zipSync(Object.fromEntries(entries), { mtime: new Date(1980, 0, 2) });
}

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}
