// A browser copies and ciphers bytes on the page's own thread, so a large file goes a piece at a time.
import type { Bytes } from "./worker/messages";

const PIECE = 2_000_000;

export function piecesOf(content: Blob): Blob[] {
  if (content.size <= PIECE) return [content];
  return Array.from({ length: Math.ceil(content.size / PIECE) }, (_, place) =>
    content.slice(place * PIECE, (place + 1) * PIECE),
  );
}

export async function bytesOf(content: Blob): Promise<Bytes> {
  const bytes = new Uint8Array(content.size);
  for (const [place, piece] of piecesOf(content).entries())
    bytes.set(new Uint8Array(await piece.arrayBuffer()), place * PIECE);
  return bytes;
}
