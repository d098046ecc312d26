/** A path (in Node), a URL, bytes, or a Blob such as a dropped File. */
export type FileSource = string | URL | Uint8Array | ArrayBuffer | Blob;
/** A file's bytes. Saving gives them whether or not it was given a path. */
export type FileBytes = Uint8Array<ArrayBuffer>;
