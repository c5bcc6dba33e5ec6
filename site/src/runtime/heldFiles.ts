// The files that drafts refer to. Python asks for one whenever it lacks it, as after Cancel or a reload.
// A stored copy is encrypted under a key in the tab's own storage, so it too ends with the tab.
import { tabStorage } from "../ui/storage";
import { piecesOf } from "./pieces";

const KEYS = "file-keys";
const STORE = "files";
const LARGEST_STORED = 100_000_000;
/** A copy stays when its key goes, as a duplicated tab may share it. Ids begin with the time, for sweeping. */
const SWEPT_AFTER_MS = 7 * 24 * 3600 * 1000;

const held = new Map<string, Blob>();
/** Undo seals a file again under its old key, which a duplicated tab may still rely on. */
const forgotten = new Map<string, number[]>();
let storing = Promise.resolve();

export function hold(content: Blob): string {
  const id = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
  held.set(id, content);
  return id;
}

export function release(id: string): void {
  held.delete(id);
}

/** Takes a copy, since a chosen file can no longer be read once it changes on disk. */
export async function detach(id: string): Promise<void> {
  const content = held.get(id);
  if (content instanceof File) held.set(id, await new Response(content.stream()).blob());
}

export async function heldFile(id: string): Promise<Blob | undefined> {
  const content = held.get(id) ?? (await fromDevice(id).catch(() => undefined));
  if (content) held.set(id, content);
  return content;
}

/** Has just these survive a reload. Where storage is blocked or full, the user is asked for the file again. */
export function keepOnly(ids: string[]): void {
  storing = storing.then(() => store(ids)).catch(() => {});
}

async function store(ids: string[]): Promise<void> {
  for (const id of Object.keys(keys()).filter((stored) => !ids.includes(stored))) {
    await heldFile(id); // Undo may yet want it.
    const { [id]: secret, ...others } = keys();
    forgotten.set(id, secret);
    tabStorage.write(KEYS, others);
  }
  for (const id of ids) {
    const content = held.get(id);
    if (!content || id in keys() || content.size > LARGEST_STORED) continue;
    const secret = forgotten.get(id) ?? [...crypto.getRandomValues(new Uint8Array(32))];
    const sealed = await cipher("encrypt", secret, piecesOf(content));
    await transact((files) => {
      files.delete(IDBKeyRange.upperBound(String(Date.now() - SWEPT_AFTER_MS)));
      return files.put(sealed, id);
    });
    tabStorage.write(KEYS, { ...keys(), [id]: secret });
  }
}

async function fromDevice(id: string): Promise<Blob | undefined> {
  const secret = keys()[id];
  if (!secret) return;
  // An earlier release stored one blob, which is a first piece of any length.
  const sealed = [await transact<Blob | Blob[]>((files) => files.get(id))].flat();
  return new Blob(await cipher("decrypt", secret, sealed));
}

function keys(): Record<string, number[]> {
  return Object(tabStorage.read(KEYS));
}

async function cipher(way: "encrypt" | "decrypt", secret: number[], pieces: Blob[]): Promise<Blob[]> {
  const key = await crypto.subtle.importKey("raw", new Uint8Array(secret), "AES-GCM", false, [way]);
  const done: Blob[] = [];
  for (const [place, piece] of pieces.entries()) {
    // Each key seals one file, so a piece's place can be its nonce.
    const iv = new Uint32Array([place, 0, 0]);
    done.push(new Blob([await crypto.subtle[way]({ name: "AES-GCM", iv }, key, await piece.arrayBuffer())]));
  }
  return done;
}

function transact<T>(action: (files: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("priorwise");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, "readwrite");
      const request = action(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}
