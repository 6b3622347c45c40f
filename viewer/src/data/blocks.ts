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
  const count = planes.length / ArrayType.BYTES_PER_ELEMENT;
  const words = new Uint32Array(planes.length / 4);
  const width = ArrayType.BYTES_PER_ELEMENT / 4;
  for (let word = 0; word < width; word++) {
    for (let to = word, at = 4 * word * count; to < words.length; to += width, at++) {
      const low = planes[at] | (planes[at + count] << 8);
      words[to] = low | (planes[at + 2 * count] << 16) | (planes[at + 3 * count] << 24);
    }
  }
  return new ArrayType(words.buffer);
}

export async function readEach<Name extends string>(
  ids: Record<Name, BlockId>,
): Promise<Record<Name, Numbers>> {
  const entries = Object.entries<BlockId>(ids);
  const arrays = await Promise.all(entries.map(([, id]) => readNumbers(id)));
  return Object.fromEntries(entries.map(([name], i) => [name, arrays[i]])) as Record<Name, Numbers>;
}
