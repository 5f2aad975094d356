import type { Block } from "@mishap/results/conversation/read-block";
import { type Fields, isFields, readJson } from "@mishap/results/conversation/read-json";
import { type ReactNode, useMemo, useState } from "react";
import { Screenshot } from "../components/screenshot.tsx";
import { Name, Prose } from "../components/text.tsx";

/** Longer fields, such as a signature, are folded. */
const INLINE_CHARACTERS = 120;
/** Deeper values are shown as JSON. */
const MAX_DEPTH = 3;

export function Blocks({ of }: { of: Block[] }): ReactNode {
  return [...of.entries()].map(([position, block]) => <BlockView key={position} block={block} />);
}

function BlockView({ block }: { block: Block }): ReactNode {
  if (block.kind === "text") return <Text text={block.text} />;
  if (block.kind === "data") return <Value value={block.value} />;
  if (block.kind === "image") return <Image hash={block.hash} mediaType={block.mediaType} />;
  const { title, isThinking, blocks, fields } = block;
  return (
    <div className={title ? `turn${isThinking ? " thinking" : ""}` : undefined}>
      {title && (
        <p className="speaker">
          <Name>{title}</Name>
        </p>
      )}
      <Blocks of={blocks} />
      <OtherFields fields={fields} />
    </div>
  );
}

/** A text that is a JSON object is laid out, unless reading it would change it. */
function Text({ text }: { text: string }): ReactNode {
  const json = useMemo(() => readJson(text), [text]);
  if (!json?.exact || !isFields(json.value))
    return (
      <p>
        <Prose>{text}</Prose>
      </p>
    );
  return (
    <>
      <p className="aside">JSON, laid out by field</p>
      <Value value={json.value} />
    </>
  );
}

function Image({ hash, mediaType }: { hash: string; mediaType?: string }): ReactNode {
  const [isLarge, setLarge] = useState(false);
  return (
    <div className={isLarge ? "sent-image large" : "sent-image"}>
      <Screenshot hash={hash} alt="An image in the request" />
      <button type="button" onClick={() => setLarge(!isLarge)}>
        {isLarge ? "Shrink" : "Enlarge"}
      </button>{" "}
      <span className="aside">{mediaType}</span>
    </div>
  );
}

function OtherFields({ fields }: { fields: Fields }): ReactNode {
  const pairs = Object.entries(fields).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  if (pairs.length === 0) return null;
  const line = pairs.join(" · ");
  return line.length <= INLINE_CHARACTERS ? (
    <p className="aside">
      <Name>{line}</Name>
    </p>
  ) : (
    <Folded summary={<Name>{Object.keys(fields).join(", ")}</Name>}>
      <Value value={fields} />
    </Folded>
  );
}

export function Value({ value, depth = 0 }: { value: unknown; depth?: number }): ReactNode {
  if (typeof value === "string" && value !== "") return <Prose>{value}</Prose>;
  const entries = typeof value === "object" && value !== null ? Object.entries(value) : [];
  const areNumbers = Array.isArray(value) && value.every((held) => typeof held === "number");
  if (entries.length === 0 || areNumbers) return <code>{JSON.stringify(value)}</code>;
  if (depth >= MAX_DEPTH) return <Json value={value} />;
  const inner = (held: unknown): ReactNode => <Value value={held} depth={depth + 1} />;
  if (Array.isArray(value))
    return (
      <ul className="values">
        {entries.map(([position, held]) => (
          <li key={position}>{inner(held)}</li>
        ))}
      </ul>
    );
  return (
    <dl className="values">
      {entries.map(([name, held]) => (
        <div key={name} className={typeof held === "object" && held !== null ? "nested" : undefined}>
          <dt>
            <Name>{name}</Name>
          </dt>
          <dd>{inner(held)}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Json({ value }: { value: unknown }): ReactNode {
  return (
    <pre>
      <Prose>{JSON.stringify(value, null, 2)}</Prose>
    </pre>
  );
}

/** Its content is only made once it is opened, so that a long history fetches no images until then. */
export function Folded({ summary, children }: { summary: ReactNode; children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="folded" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && children}
    </details>
  );
}
