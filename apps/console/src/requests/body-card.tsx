import { isNotFound } from "@mishap/client/coordinator-client";
import { type Body, readAnswered, readSent } from "@mishap/results/conversation/read-body";
import { whyNoBody } from "@mishap/results/wording/episodes/describe-requests";
import { counted } from "@mishap/results/wording/numbers";
import { IMAGE_MARK, type ModelRequest } from "@mishap/schemas/jobs/spending";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo } from "react";
import { saveFile } from "../api/save-file.ts";
import { client } from "../api/use-api.ts";
import { Loading } from "../components/states.tsx";
import { Prose } from "../components/text.tsx";
import { useParam } from "../use-param.ts";
import { Blocks, Folded, Json, Value } from "./blocks.tsx";

/** An agent sends its whole history each time. Its task and its latest turns are what differ from the last request. */
const [FIRST_SHOWN, LAST_SHOWN] = [2, 5];

const sides = {
  request: { title: "Sent", rest: "Settings", read: readSent },
  reply: { title: "Answered", rest: "Other fields", read: readAnswered },
};

interface BodyCardProps {
  request: ModelRequest;
  side: keyof typeof sides;
}

export function BodyCard({ request, side }: BodyCardProps): ReactNode {
  const hash = request[side];
  const { title, rest, read } = sides[side];
  const [view, setView] = useParam(side);
  const isRaw = view === "bytes";
  const { data, error, refetch } = useQuery({
    queryKey: ["body", hash],
    queryFn: () => client().blob(hash ?? ""),
    enabled: hash !== null,
    staleTime: Number.POSITIVE_INFINITY,
  });
  const body = useMemo(() => data && read(data), [data, read]);

  function download(bytes: Uint8Array<ArrayBuffer>): void {
    const extension = bytes[0] === "{".charCodeAt(0) ? "json" : "txt";
    saveFile(`${request.id}-${side}.${extension}`, new Blob([bytes]));
  }

  return (
    <section className="card" aria-label={title}>
      <div className="toolbar">
        <h2 className="grow">{title}</h2>
        {data && (
          <>
            <button type="button" aria-pressed={isRaw} onClick={() => setView(isRaw ? "" : "bytes")}>
              Stored bytes
            </button>
            <button type="button" onClick={() => download(data)}>
              Download
            </button>
          </>
        )}
      </div>
      {hash === null && <p className="muted">{whyNoBody(request, side)}</p>}
      {hash !== null && !data && !error && <Loading />}
      {error && (
        <p className="note" role="alert">
          {isNotFound(error)
            ? "The blob store lacks this body. It may still be on its way, or the store was away at the time."
            : error.message}{" "}
          <button type="button" onClick={() => refetch()}>
            Try again
          </button>
        </p>
      )}
      {data && body && (isRaw ? <StoredBytes bytes={data} /> : <Readable body={body} rest={rest} />)}
    </section>
  );
}

function StoredBytes({ bytes }: { bytes: Uint8Array }): ReactNode {
  return (
    <>
      <p className="aside">
        {counted(bytes.length, "byte")}, as text with control characters named. The download is exact. An
        image is stored as <code>{IMAGE_MARK}HASH</code>.
      </p>
      <pre>
        <Prose>{new TextDecoder().decode(bytes)}</Prose>
      </pre>
    </>
  );
}

function Readable({ body, rest }: { body: Body; rest: string }): ReactNode {
  const { system, messages, offered, fields, notes } = body;
  const middle = messages.slice(FIRST_SHOWN, -LAST_SHOWN);
  return (
    <div className="conversation">
      {notes.length > 0 && <p className="aside">{notes.join(" ")}</p>}
      <Blocks of={system} />
      <Blocks of={messages.slice(0, FIRST_SHOWN)} />
      {middle.length > 0 && (
        <Folded summary={counted(middle.length, "more message")}>
          <Blocks of={middle} />
        </Folded>
      )}
      <Blocks of={messages.slice(FIRST_SHOWN + middle.length)} />
      {Object.keys(offered).length > 0 && <h3>Tools and the reply's form</h3>}
      {Object.entries(offered).map(([name, value]) => (
        <Folded key={name} summary={Array.isArray(value) ? `${name} (${value.length})` : name}>
          <Json value={value} />
        </Folded>
      ))}
      {Object.keys(fields).length > 0 && (
        <>
          <h3>{rest}</h3>
          <Value value={fields} />
        </>
      )}
    </div>
  );
}
