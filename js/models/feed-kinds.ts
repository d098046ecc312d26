// What a file that is given as a feed holds, by its name. It loads no engine.
const KINDS = [
  ['picture', /\.(png|jpe?g|jfif|gif|webp|bmp|avif|heic|tiff?|svg)$/i],
  ['array', /\.npy$/i],
  ['named arrays', /\.(npz|safetensors)$/i],
  ['table', /\.([ct]sv|txt|dat)$/i],
] as const;

const UNREADABLE = [
  [/\.(xls[xmb]?|ods|numbers)$/i, 'a workbook. Save its sheet as CSV, and feed that'],
  [/\.(wav|mp3|ogg|flac|m4a)$/i, 'sound, which is not decoded here. Save its samples as .npy, and feed that'],
] as const;

export type FeedKind = (typeof KINDS)[number][0];

export const kindOfFeed = (name: string): FeedKind | undefined =>
  KINDS.find(([, ending]) => ending.test(name))?.[0];

/** What the file is and what to do about it, if it is data of a kind that is not read. */
export const unreadableFeed = (name: string): string | undefined =>
  UNREADABLE.find(([ending]) => ending.test(name))?.[1];
