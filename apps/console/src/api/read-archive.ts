/** Gives a .tar.gz only if all of it came. `onProgress` gets the number of bytes so far. */
export async function readArchive(
  stream: ReadableStream<Uint8Array>,
  onProgress: (bytes: number) => void,
): Promise<Blob> {
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, onward) {
      bytes += piece.length;
      onProgress(bytes);
      onward.enqueue(piece);
    },
  });
  try {
    const archive = await new Response(stream.pipeThrough(counter)).blob();
    // A proxy can turn a broken connection into a clean end. Only gzip's own trailer tells them apart.
    await archive.stream().pipeThrough(new DecompressionStream("gzip")).pipeTo(new WritableStream());
    return archive;
  } catch (cause) {
    throw new Error(
      "The export broke off, or the browser has no room for it, so nothing was saved. Try again, or use `mishap export`.",
      { cause },
    );
  }
}
