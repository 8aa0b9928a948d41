// What the browser keeps between visits. It may refuse, as in a frame or when it is full, and the
// page then does without.

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`gridproof ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`gridproof ${key}`, JSON.stringify(value));
  } catch {
    // It is only a convenience.
  }
}

const FILES_KEPT = 8;

/** @type {Map<number, Blob>} The files of this visit, which need no leave from the browser. */
const files = new Map();

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const answered = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function proofStore() {
  const opening = indexedDB.open("gridproof");
  opening.onupgradeneeded = () => opening.result.createObjectStore("proofs", { keyPath: "id" });
  return (await answered(opening)).transaction("proofs", "readwrite").objectStore("proofs");
}

/**
 * Keeps a proof's file, in place of the oldest.
 * @param {number} id
 * @param {Blob} file
 */
export async function keepProof(id, file) {
  files.set(id, file);
  try {
    const store = await proofStore();
    store.put({ id, file, time: Date.now() });
    const kept = (await answered(store.getAll())).sort((a, b) => b.time - a.time);
    for (const old of kept.slice(FILES_KEPT)) store.delete(old.id);
  } catch {
    // After a reload the page will ask for the file.
  }
}

/** @type {(id: number) => Promise<Blob | undefined>} */
export async function keptProof(id) {
  const stored = async () => (await answered((await proofStore()).get(id)))?.file;
  return files.get(id) ?? stored().catch(() => undefined);
}
