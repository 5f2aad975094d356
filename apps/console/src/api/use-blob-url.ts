import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { client } from "./use-api.ts";

/** An `<img>` cannot send the token, so the blob is fetched first. The last one stays up until the next is there. */
export function useBlobUrl(
  hash: string | null | undefined,
  type: "image/png" | "video/mp4" = "image/png",
): { url?: string; error: Error | null } {
  const { data, error } = useQuery({
    queryKey: ["blob", hash],
    queryFn: async () => new Blob([await client().blob(hash ?? "")], { type }),
    enabled: Boolean(hash),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 30_000,
    placeholderData: (previous) => previous,
  });
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    if (!data) return;
    const made = URL.createObjectURL(data);
    setUrl(made);
    // Revoked late, because an image may still be loading from it.
    return () => void setTimeout(() => URL.revokeObjectURL(made), 10_000);
  }, [data]);
  return { url: hash ? url : undefined, error };
}
