const KEY = "clip.vision.preproc_image_size";
const HEADER_BYTES = 65_536;
const ONE_TILE = 512;

/**
 * llama.cpp enlarges every image to the size that the projector's file names, and cuts it into tiles.
 * For SmolVLM that is 17 tiles, or minutes on a processor. No setting changes that size, so the
 * engine is given a copy of the file that names one tile.
 */
export async function withOneTile(file: Blob): Promise<Blob> {
  const header = new TextDecoder("latin1").decode(await file.slice(0, HEADER_BYTES).arrayBuffer());
  const found = header.indexOf(`${KEY}\x04\0\0\0`); // Type 4 is a whole number of 32 bits.
  if (found < 0) return file;
  const value = found + KEY.length + 4;
  return new Blob([file.slice(0, value), Uint32Array.of(ONE_TILE), file.slice(value + 4)]);
}
