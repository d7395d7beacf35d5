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

interface BookSection {
  kind: string;
  /** a bundled name, or none for the puzzle that is open */
  puzzle: string;
  count: string;
  text: string;
}

interface Card {
  name: string;
  title: string;
  note: string;
  figure: Figure;
}

interface ChallengeRequest {
  source: Source;
  level: number;
  seed: number;
}

interface Download {
  name: string;
  url: string;
  size: number;
}

interface Draft {
  title: string;
  source: string;
  grid: string;
  /** none stands for every convex board */
  boards: DraftBoard[];
  pieces: DraftPiece[];
  fixed: Laid[];
  open: null | "date" | number | string[][];
}

interface DraftBoard {
  name: string;
  shape: string[];
  labels: Record<string, string>;
}

interface DraftPiece {
  name: string;
  shape: string[];
  copies: string;
  flip: boolean;
  colour: string | null;
  /** the set that it is from, and its name there */
  origin: [string, string] | null;
}

interface Drawing {
  text: string;
  draft: Draft | null;
  swatches: Swatch[];
  areas: Record<string, string> | null;
  family: boolean;
  problem: Problem | null;
}

interface Drawn {
  name: string;
  text: string;
  draft: Draft;
  changed: string[];
}

interface Family {
  members: Member[];
  today: string | null;
}

interface Field {
  name: string;
  label: string;
  help: string;
  kind: string;
  choices: [string, string][];
  default: string;
  leading: boolean;
}

interface Figure {
  scene: Scene;
  tiles: Tile[];
  /** the same in perspective */
  solid: Solid | null;
}

interface FixingRequest {
  draft: Draft;
  board: number;
}

interface Glyph {
  piece: number;
  path: string;
  spots: Point[];
  box: Box;
  /** the glyph that a turn gives */
  turn: number;
  flip: number | null;
}

interface GridInfo {
  name: string;
  sets: string[];
  solid: boolean;
  /** an example of a board's */
  size: string;
  figure: Figure;
}

interface JobProgress {
  /** from 0 to 1 */
  done: number;
  found: number;
}

interface Kit {
  scene: Scene;
  pieces: KitPiece[];
  glyphs: Glyph[];
  moves: Move[];
  fixed: number[];
}

interface KitPiece {
  name: string;
  letter: string;
  fill: string;
  copies: number;
  glyph: number;
  solid: Solid | null;
}

interface KitRequest {
  source: Source;
  /** the solutions are few enough to list, and so to have numbers */
  listed: boolean;
}

interface Label {
  text: string;
  at: Point;
}

interface Laid {
  piece: number;
  shape: string[];
}

interface ListRequest {
  source: Source;
  limit: number | null;
  laid: Laid[];
  start: number;
  count: number;
}

interface Listed {
  number: number;
  view: string;
  tiles: Tile[];
}

interface Listing {
  scene: Scene;
  total: number;
  complete: boolean;
  solutions: Listed[];
}

interface Made {
  downloads: Download[];
  /** the files that the command needs */
  inputs: Download[];
  pages: Page[];
  summary: string;
  command: string;
}

interface MakeRequest {
  source: Source | null;
  order: Order;
}

interface Mark {
  path: string;
  fill: string | null;
  stroke: string | null;
  width: number;
}

interface Member {
  name: string;
  distinct: number | null;
  figure: Figure | null;
}

interface Move {
  piece: number;
  shape: string[];
  glyph: number;
  at: Point;
  /** two moves overlap if they share one of these */
  covers: number[];
}

interface Named {
  name: string;
}

interface Offer {
  name: string;
  title: string;
  about: string;
  formats: string[];
  fields: Field[];
}

interface Offered {
  piece: DraftPiece;
  figure: Figure;
}

interface Offers {
  products: Offer[];
  sections: SectionKind[];
  puzzles: string[];
}

interface OnGrid {
  grid: string;
}

interface Opened {
  kind: "book" | "other" | "puzzle";
  key: string;
  name: string;
  text: string;
}

interface Order {
  product: string;
  format?: string;
  options?: Record<string, string | boolean | number>;
  /** of a family, if the product can show more than one member */
  whole?: boolean;
  /** an added book file, which takes the place of the sections */
  book?: string;
  sections?: BookSection[];
  /** the keys of uploaded files, by name */
  files?: Record<string, string>;
}

interface Page {
  url: string;
  width: number;
  height: number;
}

interface Paper {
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

interface PaperRequest {
  grid: string;
  shape: string[];
  piece: boolean;
  aspect: number;
}

interface Position {
  source: Source;
  listed: boolean;
  given: Laid[];
  laid: Laid[];
}

interface Problem {
  message: string;
  line: number | null;
}

/** An empty board. */
interface Scene {
  box: Box;
  outline: string;
  lines: string;
  labels: Label[];
  /** the room for a letter or a label */
  unit: number;
  /** the outline of the cells that stay uncovered */
  open: string;
  /** it is a solid's layers, side by side */
  layered: boolean;
}

interface SectionKind {
  name: string;
  takes: string[];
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
  marks: Mark[];
}

interface Source {
  name: string;
  text: string;
  member?: string;
}

interface Swatch {
  name: string;
  figure: Figure;
}

interface Tally {
  distinct: number;
  total: number;
  reason: string | null;
}

/** A piece as it is drawn. Its letter stands at each of its spots. */
interface Tile {
  path: string;
  at: Point;
  spots: Point[];
  letter: string;
  fill: string;
}

interface Typed {
  name: string;
  text: string;
}

interface Verdict {
  whole: boolean;
  ways: number;
  exact: boolean;
  number: number | null;
  view: string;
  hint: Laid | null;
  /** indices into the laid pieces */
  takeBack: number[];
}

/** For each call: its request, its result, and what it may send ahead. */
interface Calls {
  answer: [About, Tally, Figure];
  blank: [OnGrid, Draft, never];
  bundled: [Named, string, never];
  challenge: [ChallengeRequest, Laid[], never];
  family: [About, Family, Family];
  first: [object, Typed | null, never];
  fixing: [FixingRequest, Kit, never];
  gallery: [object, null, Card[]];
  grids: [object, GridInfo[], never];
  judge: [Position, Verdict, never];
  kit: [KitRequest, Kit, never];
  make: [MakeRequest, Made, never];
  palette: [SetRequest, Offered[], never];
  paper: [PaperRequest, Paper, never];
  products: [object, Offers, never];
  read: [Typed, Drawing, never];
  sized: [SizeRequest, string[], never];
  solutions: [ListRequest, Listing, never];
  write: [Drawn, Drawing, never];
}
