import { skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { client } from "./use-api.ts";

export interface Picture {
  url: string;
  width: number;
  height: number;
}

/** A URL is given up once neither the cache nor the page has its picture. */
const urls = new FinalizationRegistry<string>((url) => URL.revokeObjectURL(url));

/** An `<img>` cannot send the token, so the bytes are fetched first. They count only if they are an image. */
export function useScreenshot(hash: string | null | undefined): UseQueryResult<Picture> {
  return useQuery({
    queryKey: ["screenshot", hash],
    queryFn: hash ? () => fetchPicture(hash) : skipToken,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 30_000,
    retry: false,
  });
}

async function fetchPicture(hash: string): Promise<Picture> {
  const bytes = new Blob([await client().blob(hash)], { type: "image/png" });
  const bitmap = await createImageBitmap(bytes).catch(() => {
    throw new Error("What is stored is no image");
  });
  const picture = { url: URL.createObjectURL(bytes), width: bitmap.width, height: bitmap.height };
  bitmap.close();
  urls.register(picture, picture.url);
  return picture;
}
