import type { ReactNode } from "react";
import { type Picture, useScreenshot } from "../api/use-screenshot.ts";

export interface Point {
  x: number;
  y: number;
  /** The size of the image that the point refers to, when that was not the screen itself. */
  viewport?: { width: number; height: number };
}

interface ScreenshotProps {
  hash: string | null | undefined;
  alt: string;
  points?: Point[];
  /** Where the picture leads. A link around the component would also hold its button. */
  href?: string;
  /** Within a button, which cannot hold another. */
  isThumbnail?: boolean;
}

/** The frame has one size, whether it holds the picture or says why it does not. */
export function Screenshot({ hash, alt, points = [], href, isThumbnail }: ScreenshotProps): ReactNode {
  const { data: picture, error, refetch } = useScreenshot(hash);
  if (picture) {
    const Frame = href ? "a" : "span";
    return (
      <Frame className="screenshot" href={href}>
        {/* An element that was given another source would show the old one until the new one had loaded. */}
        <img key={picture.url} src={picture.url} alt={alt} decoding="sync" />
        {points.length > 0 && <Pointers points={points} on={picture} />}
      </Frame>
    );
  }
  if (!error) return <span className="screenshot missing">{hash ? "Loading…" : "No screenshot"}</span>;
  if (isThumbnail) return <span className="screenshot missing failure">Not loaded</span>;
  return (
    <span className="screenshot missing" role="alert">
      <strong className="failure">The screenshot could not be loaded</strong>
      {error.message}
      <button type="button" onClick={() => refetch()}>
        Try again
      </button>
    </span>
  );
}

function Pointers({ points, on: size }: { points: Point[]; on: Picture }): ReactNode {
  return (
    <svg viewBox={`0 0 ${size.width} ${size.height}`} aria-hidden="true">
      {[...points.entries()].map(([position, { x, y, viewport = size }]) => (
        <g
          key={position}
          className="pointer"
          transform={`translate(${(x * size.width) / viewport.width} ${(y * size.height) / viewport.height})`}
        >
          <circle r={30} />
          <circle r={4} />
          {points.length > 1 && (
            <text x={38} y={12}>
              {position + 1}
            </text>
          )}
        </g>
      ))}
    </svg>
  );
}
