// The messages between a page and the worker that runs its program.
import type { Profile } from '../../js/inspect/portable.js';
import type { GraphDescription } from '../model/graph.js';
import type { DenseValue, Reading } from '../model/value.js';
import type { Fed, FeedSource } from '../model/feed-source.js';
import type { SummaryUpdate } from '../model/summaries.js';
import type { Typed } from './literal.js';
import type { JavaScriptProgram } from './javascript-program.js';
import type { PythonProgram } from './python-program.js';

export type PreparedProgram = JavaScriptProgram | PythonProgram;

/** A place where the program gives a variable a value. */
export interface Binding {
  name: string;
  line: number;
  /** Tells variables of one name apart. */
  variable: number;
  /** How many scopes lie around the variable's own: 0 at the top level. */
  depth: number;
  /** It makes the variable, and is not a later assignment. */
  isDeclaration: boolean;
}

/** The id of the drawing of eager ops, which is no graph. Graphs count up from 1, and Keras models down from -1. */
export const EAGER = 0;

export const isGraph = (drawing: number): boolean => drawing > EAGER;

export interface ApiMember {
  name: string;
  kind: 'function' | 'method' | 'namespace' | 'constant';
  parameters?: string;
}

export interface ApiListing {
  /** By path, such as `tf.compat.v1`. */
  namespaces: Map<string, ApiMember[]>;
  methods: ApiMember[];
}

export interface Problem {
  message: string;
  line?: number | undefined;
}

/** A tensor of one of the drawings. */
export interface Place {
  drawing: number;
  name: string;
  /** Its node's position, for an eager one, whose name may change as the program goes on. */
  node?: number;
}

/** What looking up a name gave. */
export interface Found {
  place?: Place;
  /** How the name led there, or why it led nowhere. */
  text: string;
  suggestions: string[];
}

export interface Printed {
  place?: Place | undefined;
  /** As it was when printed. A tensor of a graph has none. */
  value?: Reading | undefined;
}

export type Level = 'log' | 'warn' | 'error';

export interface OutputLine {
  level: Level;
  parts: { text: string; printed?: Printed | undefined }[];
  /** A plot's SVG, in place of any parts. */
  figure?: string;
}

export interface Feed {
  name: string;
  /** What a model calls it, if it is one of a model's inputs. */
  key: string | undefined;
  isScalar: boolean;
  /** Its dtype and shape. */
  takes: string;
  /** What the program fed last, unless that is long. */
  text: string;
  /** What an empty field stands for, if anything. */
  fallback: string | null;
}

/** One of the program's graphs, or its eager ops drawn as one. */
export interface Drawing {
  id: number;
  title: string;
  graph: GraphDescription;
  feeds: Feed[];
  /** Tensors' names by a model's names for them: its inputs', outputs' and layers'. */
  aliases?: ReadonlyMap<string, string> | undefined;
  /** The tensor to show until the visitor picks one. */
  highlight: string | undefined;
  /** What the drawing leaves out, or what holds for all its values. */
  caveat: string;
}

export type { Profile };

export interface Shown {
  value: Reading;
  /** Empty only if the value is the program's own, from its latest run. */
  caveat: string;
}

export interface NamedValue {
  name: string;
  value: Reading;
}

/** Only `text` is there if no NaN was found. */
export interface NaNReport {
  text: string;
  place?: Place | undefined;
  line?: number | undefined;
  /** These are as they were when the NaN arose. */
  result?: NamedValue;
  inputs?: NamedValue[];
  /** The inspector computed them, and the program did not. */
  isAnew?: boolean;
}

/** What a page can ask of a program. Most take a drawing's id. Each throws a message for the visitor. */
export interface Questions {
  read(drawing: number, name: string): Shown;
  /** Searches the other drawings too. */
  lookUp(drawing: number, name: string): Found;
  editFeed(drawing: number, name: string, value: Typed | null): void;
  feedFrom(drawing: number, name: string, source: FeedSource): Promise<Fed>;
  /** The names of the arrays in an archive. */
  arraysIn(file: File): Promise<string[]>;
  encodeTensor(value: DenseValue, format: 'npy' | 'csv'): Promise<Uint8Array<ArrayBuffer>>;
  encodeGraph(drawing: number): Uint8Array<ArrayBuffer>;
  /** Without a node, of the graph's outputs. */
  profile(drawing: number, node: string | undefined): Profile;
  /** The program's first, wherever it arose, unless the drawing has edited feeds. */
  firstNaN(drawing: number): NaNReport;
}

/** What only Python itself can tell of a program's text. */
export interface LanguageQuestions {
  syntaxProblem(source: string): Problem | undefined;
  /** Of a module or class, by its full name. For any other path, those of the commonest classes. */
  membersOf(path: string): ApiMember[];
}

export type AllQuestions = Questions & LanguageQuestions;

export type ToWorker =
  /** The program's relative addresses are resolved against `page`. */
  | { kind: 'run'; program: PreparedProgram; files: File[]; page: string }
  | { kind: 'question'; id: number; question: keyof AllQuestions; args: unknown[] };

export type RunEvent =
  | { kind: 'output'; lines: OutputLine[]; skipped: number }
  | ({ kind: 'problem' } & Problem)
  /** The program goes on, but probably does not do what was meant. */
  | ({ kind: 'warning' } & Problem)
  /** What the program worked on last comes first. */
  | { kind: 'drawings'; drawings: Drawing[] }
  | { kind: 'progress'; loaded: number; total: number }
  | { kind: 'summaries'; updates: SummaryUpdate[] }
  | { kind: 'finished'; milliseconds: number };

export type Answer = { kind: 'answer'; id: number } & ({ result: unknown } | { refusal: string });

export type FromWorker =
  | RunEvent
  | Answer
  | { kind: 'loading'; loaded: number; total: number }
  | { kind: 'snapshot'; digest: string }
  | { kind: 'ready'; listing: ApiListing }
  | { kind: 'broken'; message: string };
