import { createHash } from "node:crypto";
import { crc32 } from "node:zlib";
import { zlibSync } from "fflate";
import { file, type Thing } from "../thing.ts";
import { uint32 } from "./uint32.ts";

const typeCodes = { commit: 1, tree: 2, blob: 3 };

export interface GitObject {
  id: string;
  type: keyof typeof typeCodes;
  body: Buffer;
}

export function gitObject(type: GitObject["type"], body: Buffer): GitObject {
  return { id: createHash("sha1").update(`${type} ${body.length}\0`).update(body).digest("hex"), type, body };
}

export function withChecksum(...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  return Buffer.concat([body, createHash("sha1").update(body).digest()]);
}

/** A pack and its index. Loose objects would be a hundred more paths for the evidence to walk at each step. */
export function gitPack(objects: GitObject[], at: string): Thing[] {
  const sorted = [...new Map(objects.map((object) => [object.id, object])).values()].sort((a, b) =>
    a.id < b.id ? -1 : 1,
  );
  const header = Buffer.concat([Buffer.from("PACK"), uint32(2), uint32(sorted.length)]);
  const entries = sorted.map(entryOf);
  const pack = withChecksum(header, ...entries);
  const checksum = pack.subarray(-20);
  const ids = sorted.map(({ id }) => Buffer.from(id, "hex"));
  const index = withChecksum(
    Buffer.from("\xfftOc", "latin1"),
    uint32(2),
    ...Array.from({ length: 256 }, (_, first) => uint32(ids.filter((id) => id.readUInt8() <= first).length)),
    ...ids,
    ...entries.map((entry) => uint32(crc32(entry))),
    ...entries.map((_, place) => uint32(Buffer.concat([header, ...entries.slice(0, place)]).length)),
    checksum,
  );
  const name = `objects/pack/pack-${checksum.toString("hex")}`;
  return [file(`${name}.pack`, at, pack, 0o444), file(`${name}.idx`, at, index, 0o444)];
}

/** The size follows the type: four bits, and then seven to a byte, whose top bit says that more follow. */
function entryOf({ type, body }: GitObject): Buffer {
  const header = [(typeCodes[type] << 4) | (body.length & 0xf)];
  for (let rest = body.length >> 4; rest > 0; rest >>= 7) header.push(rest & 0x7f);
  const continued = header.map((byte, place) => (place < header.length - 1 ? byte | 0x80 : byte));
  return Buffer.concat([Buffer.from(continued), zlibSync(body)]);
}
