// A quick hash of text. Markers' shares rest on it, so it must not change.

/** Returns 32 bits: FNV-1a, with a last multiplication that spreads the final characters. @param {string} text */
export function hashOf(text) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) >>> 0;
}
