// Reads what `pack` in arrays.py wrote.

const STORED = { 8: Uint8Array, 16: Uint16Array, 32: Float32Array };

/** Returns { shape, values, row(i), rows() }: `values` is flat, and a row is a view into it. */
export function unpack({ shape, bits, low, step, bytes }) {
  const text = atob(bytes);
  const raw = new Uint8Array(text.length);
  for (let i = 0; i < raw.length; i++) raw[i] = text.charCodeAt(i);
  const values = new Float32Array(new STORED[bits](raw.buffer)).map((v) => low + step * v);
  const width = values.length / shape[0];
  const row = (i) => values.subarray(i * width, (i + 1) * width);
  return { shape, values, row, rows: () => Array.from({ length: shape[0] }, (_, i) => row(i)) };
}
