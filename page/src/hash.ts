/** A 32-bit number that stands for a text. It is no secret, and 0 stands for the empty text. */
export function hash(text: string): number {
  let result = 0;
  for (let at = 0; at < text.length; at++) result = (Math.imul(result, 31) + text.charCodeAt(at)) >>> 0;
  return result;
}
