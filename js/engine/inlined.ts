// The copy of the WebAssembly inside the `carom` entry. Nothing that `carom/slim` imports may import this.

/** The module in base 64. The build puts it here. */
declare const INLINED_WASM: string;

type Bytes = Uint8Array<ArrayBuffer>;

/** Native decoders, which not every runtime has. They are many times as fast as a loop that has not warmed up. */
interface Decoders {
  Uint8Array: { fromBase64?(text: string): Bytes };
  Buffer?: { from(text: string, encoding: 'base64'): Bytes };
}

function decodeByHand(base64: string): Bytes {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export function inlinedBytes(): Bytes {
  const base64 = INLINED_WASM;
  const host = globalThis as unknown as Decoders;
  return host.Uint8Array.fromBase64?.(base64) ?? host.Buffer?.from(base64, 'base64') ?? decodeByHand(base64);
}
