// What the page and the server send each other.
// Generated from the Python types by tools/webtypes.py. Edit those, and run it again.

type Point = [x: number, y: number];
type Box = [left: number, top: number, width: number, height: number];
/** The keys of some cells, or of corners in their order. */
type Sites = string[];
type Value = string | number | boolean;

interface About {
  source: Source;
}

interface BuiltRequest {
  source: Source;
  laid: LaidPiece[];
}

interface Card {
  name: string;
  title: string;
  note: string;
  figure: DrawnFigure;
}

interface CellLabel {
  text: string;
  at: Point;
}

interface ChallengeRequest {
  source: Source;
  level: number;
  seed: number;
}

interface Deal {
  /** a puzzle file */
  text: string;
  /** of its figure or its throw, if it has one */
  name: string;
  seed: number;
}

interface DealRequest {
  source: Source;
  kind: string;
  /** of a ladder, the step */
  level: number;
  seed: number;
}

interface DesignCard {
  title: string;
  note: string;
  figure: DrawnFigure;
  /** its puzzle file */
  text: string;
}

interface DesignForm {
  fields: FormField[];
  /** the endings of the files that can be a board */
  pictures: string[];
}

interface DesignRequest {
  /** the open puzzle */
  version: Version | null;
  /** a file of the library, whose outline is cut in the puzzle's place */
  picture: string;
  options: Record<string, string | boolean | number>;
}

interface DesignSheet {
  /** for the puzzles that are opened from it */
  name: string;
  headline: string;
  /** what the puzzle fails on as it is */
  given: string;
  hopeless: string[];
  remedies: DesignCard[];
  best: DesignCard[];
  misses: DesignCard[];
}

interface Discarded {
  key: string;
}

interface DocumentChange {
  file: string;
  /** the one that the tab started from */
  revision: string;
  /** tells the tabs apart */
  writer: string;
  /** counts that tab's changes */
  serial: number;
  history: EditHistory;
}

interface Download {
  name: string;
  url: string;
  size: number;
}

interface DraftBoard {
  name: string;
  shape: string[];
  labels: Record<string, string>;
  /** its own words under `topics` and `difficulty` */
  headings: Record<string, string[]>;
  /** without those that `border` gives */
  marks: Record<string, string>;
  /** on no grid, the pieces that were pushed together to make it */
  laid: LaidPiece[];
}

/** What the legend says of one mark. */
interface DraftLook {
  colour: string | null;
  picture: string;
}

interface DraftPiece {
  name: string;
  shape: string[];
  copies: string;
  flip: boolean;
  colour: string | null;
  /** the set that it is from, and its name there */
  origin: [string, string] | null;
  turn: boolean;
  group: string;
  marks: Record<string, string>;
  /** as seen through the piece; null if they are the front's */
  back: Record<string, string> | null;
  aliases: string[];
}

interface Drawn {
  name: string;
  text: string;
  draft: PuzzleDraft;
  changed: string[];
}

interface DrawnFigure {
  scene: Scene;
  tiles: Tile[];
  /** the same in perspective */
  solid: Solid | null;
}

interface EditHistory {
  now: Version;
  past: Version[];
  future: Version[];
}

interface FamilyOverview {
  kind: string;
  members: MemberCard[];
  today: string | null;
  /** the member to show first: today's, or else one that can be solved */
  opening: string | null;
  /** the members of each topic, and of each difficulty */
  headings: Record<string, Record<string, string[]>>;
}

interface FixingRequest {
  draft: PuzzleDraft;
  board: number;
}

interface FormField {
  name: string;
  label: string;
  help: string;
  /** "either" may stay unset; an "open menu" also takes typed text */
  control: "either" | "list" | "long text" | "menu" | "number" | "open menu" | "switch" | "text";
  /** each value, and how it reads */
  choices: [string, string][];
  /** of the library's files that are choices too */
  suffixes: string[];
  default: string;
  leading: boolean;
}

interface FormNews {
  /** in force with these options */
  defaults: Record<string, string>;
  /** the fields that the error is about, the likeliest first */
  blamed: string[];
}

interface GameVerdict {
  /** it is solved */
  whole: boolean;
  /** to finish; of a solid, only those that can be slid together */
  ways: number;
  /** False if there may be more ways */
  exact: boolean;
  number: number | null;
  /** how it differs from the printed solution */
  view: string;
  hint: LaidPiece | null;
  /** indices into the laid pieces */
  takeBack: number[];
  /** no way to finish was found, but there may be one */
  unknown: boolean;
  /** the pieces fit, but no such assembly is known to slide together */
  locked: boolean;
}

interface GridInfo {
  name: string;
  sets: string[];
  solid: boolean;
  /** false if its shapes are polygons */
  cells: boolean;
  /** its cells' sides can have marks */
  edges: boolean;
  /** an example of a board's */
  size: string;
  figure: DrawnFigure;
}

interface GridPaper {
  box: Box;
  unit: number;
  sites: Site[];
  /** where an outline may turn */
  corners: Point[];
  layers: number[];
  /** its sites are corners, and a shape is a polygon */
  polygons: boolean;
  lines: string;
}

interface InLibrary {
  file: string;
}

interface JobProgress {
  /** from 0 to 1 */
  done: number;
  found: number;
}

interface JudgeRequest {
  source: Source;
  /** the solutions are few enough to list, and so to have numbers */
  listed: boolean;
  given: LaidPiece[];
  laid: LaidPiece[];
}

interface KindsRequest {
  source: Source;
}

interface Kit {
  scene: Scene;
  pieces: KitPiece[];
  glyphs: KitGlyph[];
  moves: KitMove[];
  /** the moves of the puzzle's fixed pieces */
  fixed: number[];
  /** of a solid: the colour of each marked cell of the board */
  badges: Record<string, string>;
  /** real pieces could leave the grid, and these moves don't */
  loose: boolean;
  /** on no grid, the board's outlines, to which pieces snap */
  border: Point[][];
  /** no solution has a placement that is not among the moves */
  complete: boolean;
}

/** A piece in one orientation. */
interface KitGlyph {
  piece: number;
  path: string;
  /** for its letter */
  spots: Point[];
  box: Box;
  /** the glyph that a turn gives */
  turn: number;
  flip: number | null;
  marks: TileMark[];
  /** of a piece that has no cells */
  corners: Point[];
  /** of a marked solid: the colour of each cell in sorted order, or "" */
  badges: string[];
}

/** One place where a piece may lie. */
interface KitMove {
  piece: number;
  shape: string[];
  glyph: number;
  at: Point;
  /** two moves clash if they share one of these */
  covers: number[];
  /** as in a LaidPiece */
  way: number;
}

interface KitPiece {
  name: string;
  letter: string;
  fill: string;
  copies: number;
  /** as the file gives it */
  glyph: number;
  solid: Solid | null;
}

interface KitRequest {
  source: Source;
}

interface LaidPiece {
  piece: number;
  shape: string[];
  /** which of the ways that a marked piece can lie on those cells */
  way: number;
}

interface LayerCaption {
  text: string;
  at: Point;
  size: number;
}

/** A file of the library. A foreign one may hold a puzzle in another format. */
interface LibraryEntry {
  file: string;
  kind: "book" | "foreign" | "other" | "puzzle";
  title: string;
  /** in seconds since 1970 */
  changed: number;
}

interface ListRequest {
  source: Source;
  limit: number | null;
  laid: LaidPiece[];
  start: number;
  count: number;
}

interface Listed {
  number: number;
  view: string;
  tiles: Tile[];
  /** "locked" or "undecided", unless it comes apart or is flat */
  verdict: string;
}

interface Made {
  downloads: Download[];
  /** all of them, if there are several */
  archive: Download | null;
  /** the files that the command needs */
  inputs: Download[];
  pages: PagePreview[];
  summary: string;
  command: string;
}

interface MakeRequest {
  source: Source | null;
  order: Order;
}

interface MarkRequest {
  draft: PuzzleDraft;
  of: "boards" | "pieces";
  index: number;
  back?: boolean;
}

/** The marks of a board or a piece, where the paper has it. */
interface MarkSheet {
  layers: MarkedLayer[];
  /** each as the triangle between it and its cell's centre */
  sides: Site[];
  /** of the marks in use, and of some to start with */
  colours: Record<string, string>;
}

interface MarkedLayer {
  layer: number;
  marks: TileMark[];
}

interface MemberCard {
  name: string;
  /** null until it is counted */
  distinct: number | null;
  figure: DrawnFigure | null;
  /** month and day, from 1 */
  date: Point | null;
  /** Monday is 0 */
  weekday: number | null;
}

interface MergedState {
  value: any;
  /** another tab had changed the same thing */
  replaced: boolean;
}

interface Named {
  name: string;
}

interface Offer {
  name: string;
  title: string;
  about: string;
  aboutFamily: string;
  /** of a family, it takes one member */
  single: boolean;
  formats: string[];
  fields: FormField[];
}

interface Offered {
  piece: DraftPiece;
  figure: DrawnFigure;
}

interface Offers {
  products: Offer[];
  sections: SectionOffer[];
  /** the bundled ones */
  puzzles: string[];
}

interface OnGrid {
  grid: string;
}

/** Open cells that are given by their places. */
interface OpenCells {
  /** all of these stay open, or any of them may */
  kind: "at" | "cells";
  shape: string[];
}

interface Opened {
  entry: LibraryEntry | null;
  /** the file has several, so send it again with the number of one */
  problems: string[];
}

interface Order {
  product: string;
  format?: string;
  options?: Record<string, string | boolean | number>;
  /** of a family, if the product can show more than one member */
  whole?: boolean;
  /** a book file in the library, which takes the place of the sections */
  book?: string;
  sections?: (Record<string, string | boolean | number>)[];
  /** save the composed book in the library */
  keep?: boolean;
}

interface PagePreview {
  url: string;
  width: number;
  height: number;
}

interface PaintedPath {
  path: string;
  fill: string | null;
  stroke: string | null;
  width: number;
}

interface PaperRequest {
  grid: string;
  shape: string[];
  piece: boolean;
  aspect: number;
  /** empty cells on each side of the shape */
  margin?: number;
  /** the part of the grid that is shown already, and must not move */
  box?: Box | null;
}

/** A packed kit, with the rules that a search needs, and its puzzles' solutions. */
interface PlayBoard {
  scene: Scene;
  perspective: Solid | null;
  pieces: KitPiece[];
  /** each one's drawing, turn, and flip or -1 */
  glyphs: number[][];
  /** row differences of glyph, index in xs and index in ys */
  moves: number[][];
  xs: number[];
  ys: number[];
  fixed: number[];
  loose: boolean;
  border: Point[][];
  solid: boolean;
  /** the items that must be covered; 0 if the moves are too few for a search */
  cells: number;
  /** the cells that may stay uncovered */
  spare: number[];
  /** the fewest and the most that do */
  holes: number[];
  /** if its puzzles leave cells open */
  cellPaths: string[];
  /** solution codes */
  solutions: number[];
  /** of the moves */
  digest: string;
}

interface PlayChallenge {
  label: string;
  code: string;
  kind: string;
  level: number;
  name: string;
  puzzle: number;
  given: number[];
  copies: number[][];
}

/** What boards share of a KitGlyph. */
interface PlayDrawing {
  piece: number;
  path: string;
  spots: Point[];
  box: Box;
  marks: TileMark[];
  corners: Point[];
}

interface PlayPage {
  title: string;
  locale: string;
  translations: Record<string, string | Record<string, string>>;
  drawings: PlayDrawing[];
  boards: PlayBoard[];
  /** the items of each board's moves; see `BoardPacker.covers` */
  covers: number[][][];
  puzzles: PlayPuzzle[];
  shelves: PlayShelf[];
  challenges: PlayChallenge[];
}

/** A single puzzle, or a member of a family. */
interface PlayPuzzle {
  code: string;
  title: string;
  /** of a member */
  name: string;
  board: number;
  copies: number[][];
  /** cells of the board */
  open: number[];
  /** month, day, and perhaps the weekday from Monday as 0 */
  date: number[];
  /** its first among the board's solutions */
  first: number;
  listed: number;
  /** those are all, in the order of their numbers */
  complete: boolean;
  views: PlayView[];
  /** differences; the assemblies that don't come apart */
  locked: number[];
  /** the same, of those whose test reached its limit */
  undecided: number[];
}

/** The puzzles of one file. */
interface PlayShelf {
  title: string;
  puzzles: number[];
  /** its topics and difficulties */
  headings: Record<string, number[]>;
}

/** A symmetry. Both lists are differences. */
interface PlayView {
  /** of each move */
  images: number[];
  /** the solutions of which it gives no further tiling */
  without: number[];
}

interface Problem {
  message: string;
  line: number | null;
}

interface PushRequest {
  laid: LaidPiece[];
  fixed: LaidPiece[];
  /** an index into `laid` */
  moved: number;
  /** where its corners are now, in their order */
  corners: Point[];
}

interface PuzzleDocument {
  file: string;
  /** changes whenever the document does */
  revision: string;
  history: EditHistory;
  state: Record<string, any>;
}

interface PuzzleDraft {
  title: string;
  source: string;
  grid: string;
  boards: DraftBoard[];
  pieces: DraftPiece[];
  fixed: LaidPiece[];
  open: null | "date" | number | string[][] | OpenCells;
  /** every convex board is tried, and the drawn ones are set aside */
  convex: boolean;
  border: string;
  match: [string, string][];
  allow: Record<string, string[]>;
  legend: Record<string, DraftLook>;
  beads: boolean;
}

interface Reading {
  text: string;
  draft: PuzzleDraft | null;
  swatches: Swatch[];
  areas: Record<string, string> | null;
  family: boolean;
  problem: Problem | null;
  /** false if the text still lacks what was drawn */
  written: boolean;
  /** real pieces can leave its grid */
  loose: boolean;
}

interface Renaming {
  file: string;
  to: string;
  title?: string | null;
}

interface SavedDocument {
  /** another, if the file had been changed elsewhere */
  file: string;
  revision: string;
}

/** An empty board. */
interface Scene {
  box: Box;
  outline: string;
  lines: string;
  labels: CellLabel[];
  /** the room for a letter or a label */
  unit: number;
  /** the outline of the cells that stay uncovered */
  open: string;
  /** it is a solid's layers, side by side */
  layered: boolean;
  /** below those layers */
  captions: LayerCaption[];
  marks: TileMark[];
}

interface SectionOffer {
  kind: string;
  single: boolean;
  fields: FormField[];
}

interface Session {
  /** tells one library from another */
  key: string;
  folder: string;
  state: Record<string, any>;
  /** the file that the command line named */
  first: string | null;
}

interface SetRequest {
  grid: string;
  name: string;
}

interface Site {
  key: string;
  at: Point;
  /** empty for a corner */
  path: string;
  /** with the cells that come with it, such as the gaps round a disc */
  whole: string;
  layer: number;
  /** drawing here calls for larger paper */
  rim: boolean;
}

interface SizeRequest {
  grid: string;
  size: string;
}

interface Solid {
  box: Box;
  /** far to near */
  marks: PaintedPath[];
  /** for a view that can be turned */
  parts: SolidPart[];
  /** how far one column, one row and one layer go */
  steps: [number, number, number];
  balls: boolean;
  /** of an assembly: those that take it apart */
  moves: SolidMove[];
  /** of an assembly, as a sentence */
  verdict: string;
  apart: boolean;
}

interface SolidMove {
  /** those that slide */
  parts: number[];
  /** those that are still joined, these included */
  within: number[];
  /** one step, written as a cell's key */
  direction: string;
  /** 0 if they slide right out */
  steps: number;
}

interface SolidPart {
  cells: string[];
  fill: string;
  /** the colour of each marked cell */
  marks: Record<string, string>;
  letter: string;
}

interface SolutionCount {
  distinct: number;
  total: number;
  reason: string | null;
  /** how many of a solid's assemblies come apart, if they were tested */
  apart: number | null;
  /** of a solid: that in words */
  verdicts: string;
}

interface SolutionPage {
  scene: Scene;
  total: number;
  complete: boolean;
  solutions: Listed[];
}

interface Source {
  name: string;
  text: string;
  member?: string;
}

/** Pieces that lie on the table. */
interface Spread {
  laid: LaidPiece[];
  /** of each, as the page draws them */
  corners: Point[][];
  board: string[];
  /** of the board */
  outline: string;
  /** those that lie within the board */
  fixed: LaidPiece[];
}

interface SpreadRequest {
  draft: PuzzleDraft;
  board: number;
}

interface StateChange {
  /** the puzzle that it belongs to, or none if it is for all */
  file: string | null;
  name: string;
  /** the value that the tab started from */
  base: any;
  value: any;
  /** tells the tabs apart */
  writer: string;
}

interface Swatch {
  name: string;
  figure: DrawnFigure;
}

/** A piece as it is drawn. Its letter stands at each of its spots. */
interface Tile {
  path: string;
  at: Point;
  spots: Point[];
  letter: string;
  fill: string;
  marks: TileMark[];
}

/** A filled path, or a picture that fills the unit square before its `matrix`. */
interface TileMark {
  path: string;
  fill: string;
  outlined: boolean;
  picture: string;
  matrix: number[];
}

interface Typed {
  name: string;
  text: string;
}

/** A puzzle at one moment, as text and as a drawing. Either may be ahead of the other. */
interface Version {
  name: string;
  text: string;
  draft: PuzzleDraft | null;
  /** the text, or the keys of the draft that the text lacks */
  newer: "text" | string[];
}

/** For each call: its request, its result, and what it may send ahead. */
interface Calls {
  answer: [About, SolutionCount, DrawnFigure];
  assembly: [ListRequest, Solid | null, never];
  blank: [OnGrid, PuzzleDraft, never];
  built: [BuiltRequest, Solid | null, never];
  bundled: [Named, string, never];
  challenge: [ChallengeRequest, LaidPiece[], never];
  create: [EditHistory, string, never];
  deal: [DealRequest, Deal, never];
  design: [DesignRequest, DesignSheet, DesignSheet];
  designer: [object, DesignForm, never];
  discard: [InLibrary, Discarded, never];
  duplicate: [InLibrary, string, never];
  entries: [object, LibraryEntry[], never];
  family: [About, FamilyOverview, FamilyOverview];
  fixing: [FixingRequest, Kit, never];
  gallery: [object, null, Card[]];
  grids: [object, GridInfo[], never];
  judge: [JudgeRequest, GameVerdict, never];
  kinds: [KindsRequest, string[], never];
  kit: [KitRequest, Kit, never];
  load: [InLibrary, PuzzleDocument | null, never];
  make: [MakeRequest, Made, FormNews];
  marks: [MarkRequest, MarkSheet, never];
  palette: [SetRequest, Offered[], never];
  paper: [PaperRequest, GridPaper, never];
  products: [object, Offers, never];
  push: [PushRequest, Spread, never];
  read: [Typed, Reading, never];
  remember: [StateChange, MergedState, never];
  rename: [Renaming, string, never];
  restore: [Discarded, string, never];
  save: [DocumentChange, SavedDocument, never];
  session: [object, Session, never];
  sized: [SizeRequest, string[], never];
  solutions: [ListRequest, SolutionPage, never];
  spread: [SpreadRequest, Spread, Spread];
  thumbnail: [InLibrary, DrawnFigure | null, DrawnFigure];
  write: [Drawn, Reading, never];
}
