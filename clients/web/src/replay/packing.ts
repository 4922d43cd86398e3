// A record file as text within a link, so that a position of it can be shared with nothing stored.
import { t } from "../words/language";

export const PACKED = "file";
export const MAX_FILE_BYTES = 1_000_000;

export async function pack(file: Blob): Promise<string> {
  const packed = await new Response(
    file.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(text: string): Promise<Uint8Array> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_FILE_BYTES) output.error();
      else output.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (char) =>
      char.charCodeAt(0),
    );
    const file = new Blob([bytes])
      .stream()
      .pipeThrough(new DecompressionStream("deflate"))
      .pipeThrough(limit);
    return new Uint8Array(await new Response(file).arrayBuffer());
  } catch {
    throw new Error(t("The record in this link is damaged. The link may be cut short."));
  }
}
