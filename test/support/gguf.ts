const ALIGNMENT = 32;

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const text = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const padding = (length: number) => Buffer.alloc((ALIGNMENT - (length % ALIGNMENT)) % ALIGNMENT);

/** A value, after GGUF's number for its type. */
type Value = [type: number, bytes: Buffer];

export const uint32 = (value: number): Value => [4, u32(value)];
export const int32 = (value: number): Value => [5, u32(value)];
export const float32 = (value: number): Value => [6, Buffer.from(Float32Array.of(value).buffer)];
export const bool = (value: boolean): Value => [7, Buffer.of(Number(value))];
export const string = (value: string): Value => [8, text(value)];
export const list = (items: Value[]): Value => [
  9,
  Buffer.concat([u32(items[0][0]), u64(items.length), ...items.map(([, bytes]) => bytes)]),
];

export const tokenTypes = { normal: 1, unknown: 2, control: 3, added: 4, byte: 6 };

export interface Tensor {
  name: string;
  /** The length of a row comes first. */
  shape: number[];
  values: Float32Array;
}

/** The pieces of a GGUF (version 3) file, llama.cpp's format, with float32 weights. */
export function gguf(metadata: Record<string, Value>, tensors: Tensor[]): Buffer[] {
  const header = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(Object.keys(metadata).length)];
  for (const [key, [type, bytes]] of Object.entries(metadata)) header.push(text(key), u32(type), bytes);
  const weights: Buffer[] = [];
  let offset = 0;
  for (const { name, shape, values } of tensors) {
    header.push(text(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(offset));
    const gap = padding(values.byteLength);
    weights.push(Buffer.from(values.buffer), gap);
    offset += values.byteLength + gap.length;
  }
  const head = Buffer.concat(header);
  return [head, padding(head.length), ...weights];
}
