// Writes the WebAssembly as text, for the entry that carries it inside. js/engine/inlined.ts reads it back.
//
// Base 64 would gzip to a third more than the bytes themselves, because it spells one run of bytes in three ways. Here
// a byte is always spelt alike: the commonest by one character, and the rest by two.

/** Characters from `FIRST` on stand for ranks. The two after those add `RANKS` to the next, once or twice. */
const FIRST = 35;
const RANKS = 89;

/** The text, the number of bytes, and the byte of each rank. */
export function inline(bytes) {
  const counts = new Array(256).fill(0);
  for (const byte of bytes) counts[byte]++;
  const order = counts.map((_, byte) => byte).sort((a, b) => counts[b] - counts[a]);
  const spellings = [];
  order.forEach((byte, rank) => {
    const prefix = rank < RANKS ? '' : String.fromCharCode(FIRST + RANKS + Math.floor(rank / RANKS) - 1);
    spellings[byte] = prefix + String.fromCharCode(FIRST + (rank % RANKS));
  });
  return { text: Array.from(bytes, (byte) => spellings[byte]).join(''), length: bytes.length, order };
}
