import { byId } from "../dom";
import type { BlockId } from "./manifest";

export type Numbers = Uint32Array | Float32Array | Float64Array;

const ARRAY_TYPES = { u32: Uint32Array, f32: Float32Array, f64: Float64Array };

async function inflate(id: BlockId): Promise<Uint8Array> {
  const binary = atob(byId(id).textContent ?? "");
  const packed = new Uint8Array(binary.length);
  for (let i = 0; i < packed.length; i++) packed[i] = binary.charCodeAt(i);
  const stream = new Response(packed).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export async function readStrings(id: BlockId): Promise<string[]> {
  return JSON.parse(new TextDecoder().decode(await inflate(id)));
}

/** Numbers are stored as byte planes: all lowest bytes, then all second bytes and so on. */
export async function readNumbers(id: BlockId): Promise<Numbers> {
  const ArrayType = ARRAY_TYPES[byId(id).dataset.type as keyof typeof ARRAY_TYPES];
  const planes = await inflate(id);
  const width = ArrayType.BYTES_PER_ELEMENT;
  const bytes = new Uint8Array(planes.length);
  let from = 0;
  for (let plane = 0; plane < width; plane++) {
    for (let to = plane; to < bytes.length; to += width) bytes[to] = planes[from++];
  }
  return new ArrayType(bytes.buffer);
}

export async function readEach<Name extends string>(
  ids: Record<Name, BlockId>,
): Promise<Record<Name, Numbers>> {
  const entries = Object.entries<BlockId>(ids);
  const arrays = await Promise.all(entries.map(([, id]) => readNumbers(id)));
  return Object.fromEntries(entries.map(([name], i) => [name, arrays[i]])) as Record<Name, Numbers>;
}
