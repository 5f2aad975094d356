import { type ReactNode, useState } from "react";
import { useBlobUrl } from "../api/use-blob-url.ts";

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
}

export function Screenshot({ hash, alt, points = [] }: ScreenshotProps): ReactNode {
  const { url, error } = useBlobUrl(hash);
  const [size, setSize] = useState({ width: 1920, height: 1080 });
  if (!url || error)
    return (
      <span className="screenshot missing">
        {error ? "The screenshot could not be loaded" : hash ? "Loading…" : "No screenshot"}
      </span>
    );
  return (
    <span className="screenshot">
      <img
        src={url}
        alt={alt}
        onLoad={({ currentTarget }) =>
          setSize({ width: currentTarget.naturalWidth, height: currentTarget.naturalHeight })
        }
      />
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
    </span>
  );
}
