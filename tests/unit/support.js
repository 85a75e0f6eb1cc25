// Made-up results, and a storage in place of the browser's.

/** Gives the scripts an empty storage. With `isFull`, it refuses every write. */
export function useStorage(items = {}, isFull = false) {
  const texts = new Map(Object.entries(items).map(([key, value]) => [key, JSON.stringify(value)]));
  const value = {
    getItem: (key) => texts.get(key) ?? null,
    setItem(key, text) {
      if (isFull) throw new Error("full");
      texts.set(key, text);
    },
  };
  Object.defineProperty(globalThis, "localStorage", { value, configurable: true });
}

/** Returns a report's data with one question. Each student is `{ id, work, text, marks, taken }`. */
export function reportOf(...students) {
  const digits = (text, length) => Buffer.from(text).toString("hex").padEnd(length, "0");
  return {
    run: { rubric: { title: "Essays" }, questions: [{ id: "why", max: 5 }] },
    answers: students.map(({ text = "Words.", marks = [], taken = marks.map(({ id }) => id) }) => ({
      text,
      proposal: null,
      marking: {
        why: null,
        marks: marks.map((mark) => ({ comment: "", reading: "", ...mark })),
        earlier: [],
        taken,
      },
    })),
    students: students.map(({ id, work = id }, at) => ({
      id,
      status: "submitted",
      answers: [at],
      keys: digits(work, 20),
      fingerprints: digits(work, 16),
    })),
  };
}
