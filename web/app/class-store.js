// The teacher's classes in the browser's database, which all tabs of the page share.

const TABLE = "classes";

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((opened, failed) => {
    const request = indexedDB.open("grade.html", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE, { keyPath: "id" });
    request.onsuccess = () => opened(request.result);
    request.onerror = () => failed(request.error);
  });
}

/** It sends `change` after each write. What the browser refuses to store lasts until the page is closed. */
export class ClassStore extends EventTarget {
  #database = openDatabase();
  /** @type {Map<string, SchoolClass>} */
  refused = new Map();

  /**
   * Resolves to the request's result once its transaction is done.
   * @template T @param {IDBTransactionMode} mode @param {(table: IDBObjectStore) => IDBRequest<T>} ask @returns {Promise<T>}
   */
  async #transact(mode, ask) {
    const transaction = (await this.#database).transaction(TABLE, mode);
    const request = ask(transaction.objectStore(TABLE));
    return new Promise((done, failed) => {
      transaction.oncomplete = () => done(request.result);
      transaction.onabort = () => failed(transaction.error);
    });
  }

  /** @returns {Promise<SchoolClass[]>} */
  async all() {
    const stored = await this.#transact("readonly", (table) => table.getAll()).catch(() => []);
    const all = [...stored.filter(({ id }) => !this.refused.has(id)), ...this.refused.values()];
    return all.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  }

  /** @param {string} id @returns {Promise<SchoolClass | undefined>} */
  async get(id) {
    return (
      this.refused.get(id) ?? this.#transact("readonly", (table) => table.get(id)).catch(() => undefined)
    );
  }

  /**
   * Changes a class in one step, so that no other tab can come between.
   * @param {string} id @param {(stored: SchoolClass | undefined) => SchoolClass} change
   */
  async update(id, change) {
    try {
      await this.#transact("readwrite", (table) => {
        const request = table.get(id);
        request.onsuccess = () => {
          try {
            table.put(change(this.refused.get(id) ?? request.result));
          } catch {
            table.transaction.abort();
          }
        };
        return request;
      });
      this.refused.delete(id);
    } catch {
      this.refused.set(id, change(await this.get(id)));
    }
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} [id] Without one, all classes are deleted. */
  async delete(id) {
    if (id) this.refused.delete(id);
    else this.refused.clear();
    await this.#transact("readwrite", (table) => (id ? table.delete(id) : table.clear())).catch(() => {});
    this.dispatchEvent(new Event("change"));
  }
}
