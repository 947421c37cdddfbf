// The copy of the WebAssembly inside the `carom` entry. Nothing that `carom/slim` imports may import this.

/** The build puts it here. scripts/inline.mjs describes the format. */
declare const INLINED_WASM: { readonly text: string; readonly length: number; readonly order: readonly number[] };

const FIRST = 35;
const RANKS = 89;

export function inlinedBytes(): Uint8Array<ArrayBuffer> {
  const { text, length, order } = INLINED_WASM;
  const bytes = new Uint8Array(length);
  for (let from = 0, to = 0; to < length; to++) {
    const rank = text.charCodeAt(from++) - FIRST;
    bytes[to] = order[rank < RANKS ? rank : (rank - RANKS + 1) * RANKS + text.charCodeAt(from++) - FIRST];
  }
  return bytes;
}
