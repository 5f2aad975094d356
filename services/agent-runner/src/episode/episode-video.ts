import type { BlobStore } from "@mishap/blobs/blob-store";
import type { CallContext } from "@mishap/bus/call-context";
import type { GuestClient } from "@mishap/guest/client/guest-client";
import { GuestError } from "@mishap/guest/client/guest-errors";
import { encodeFrames, makePlayable, type VideoFrame } from "@mishap/guest/video";
import { errorMessage } from "@mishap/runtime/error-message";
import type { BlobHash } from "@mishap/schemas/common/blob-hash";
import type { Trajectory } from "@mishap/schemas/episodes/episode";

const LAST_FRAME_SECONDS = 2;

/** The guest's own recording where there is one, else the steps' screenshots. No method ever throws. */
export class EpisodeVideo {
  readonly #blobs: BlobStore;
  readonly #context: CallContext;
  #recorder: GuestClient | undefined;
  #recording: Buffer | undefined;

  constructor(blobs: BlobStore, context: CallContext) {
    this.#blobs = blobs;
    this.#context = context;
  }

  async start(guest: GuestClient): Promise<void> {
    try {
      await guest.startRecording();
      this.#recorder = guest;
    } catch (error) {
      const cannotRecord = error instanceof GuestError && error.status === 404;
      if (!cannotRecord) this.#warn(error);
    }
  }

  async stop(): Promise<void> {
    this.#recording = await this.#recorder?.endRecording().catch((error) => this.#warn(error));
  }

  /** Needs no desktop. */
  async save(trajectory: Trajectory): Promise<BlobHash | undefined> {
    try {
      const mp4 = await this.#encode(trajectory);
      return mp4 && (await this.#blobs.put(mp4));
    } catch (error) {
      return this.#warn(error);
    }
  }

  async #encode(trajectory: Trajectory): Promise<Buffer | undefined> {
    const { signal } = this.#context;
    const recording = this.#recording;
    if (recording) return makePlayable(recording, signal).catch((error) => this.#warn(error) ?? recording);
    const frames = this.#frames(trajectory);
    return frames.length > 0 ? encodeFrames(frames, signal) : undefined;
  }

  /** Each screenshot stays for as long as the step that followed it took. */
  #frames({ initialScreenshot, steps }: Trajectory): VideoFrame[] {
    return [initialScreenshot, ...steps.map(({ screenshot }) => screenshot)].flatMap((hash, at) => {
      const next = steps[at];
      const seconds = next
        ? (Date.parse(next.endedAt) - Date.parse(next.startedAt)) / 1000
        : LAST_FRAME_SECONDS;
      return hash ? { png: () => this.#blobs.get(hash), seconds } : [];
    });
  }

  #warn(error: unknown): undefined {
    this.#context.logger.warn({ reason: errorMessage(error) }, "the episode's video is missing or impaired");
  }
}
