// Files that are stored with a class.
import { bytesOfBase64 } from "./page-data.js";
import { chosenFile, looseFiles } from "./pickers.js";

/** @param {string} name @param {Blob} blob */
export function oneFile(name, blob) {
  return looseFiles([chosenFile(name, blob)]);
}

/** A file that cannot be read is reported when it is graded. @param {ChosenFiles | null} chosen @returns {Promise<KeptFile | null>} */
export async function toKept(chosen) {
  if (!chosen) return null;
  const reader = new FileReader();
  reader.readAsDataURL(chosen.files[0].blob);
  await new Promise((done) => (reader.onloadend = done));
  return reader.error ? null : { name: chosen.name, base64: String(reader.result).split("base64,")[1] ?? "" };
}

/** @param {KeptFile | null | undefined} kept */
export function fromKept(kept) {
  return kept ? oneFile(kept.name, new Blob([bytesOfBase64(kept.base64)])) : null;
}
