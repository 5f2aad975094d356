import { errorMessage } from "@mishap/runtime/error-message";
import { CallFailed } from "@mishap/schemas/common/call-errors";
import sharp from "sharp";

// The signature with the start of the header chunk, and the last chunk.
const PNG_START = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");
const PNG_END = Buffer.from("0000000049454e44ae426082", "hex");

export async function inspectImage(
  bytes: Uint8Array,
): Promise<{ format: string; width: number; height: number }> {
  // Nearly every image is a PNG, and sharp takes a millisecond to read two numbers from one.
  const png = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (PNG_START.equals(png.subarray(0, PNG_START.length)) && PNG_END.equals(png.subarray(-PNG_END.length))) {
    return { format: "png", width: png.readUInt32BE(16), height: png.readUInt32BE(20) };
  }
  try {
    return await sharp(bytes).metadata();
  } catch (error) {
    throw new CallFailed(`An image for the model cannot be read: ${errorMessage(error)}`);
  }
}
