// What the engine in app/web takes and gives.

/** `do` names it. */
type Command = {do: string} & Record<string, unknown>;
/** The width and height of each pane that is in sight. With none, nothing is drawn. */
type Rooms = Record<string, [number, number]>;

interface Reply<Result = unknown> {
  result?: Result;
  refusal?: string;
  screen?: Shown;
  drill?: Drill;
  panes?: Record<string, Scene>;
  moves?: boolean;
  endsLesson?: boolean;
}

interface Scene extends Drawing {
  centred: boolean;
  /** What can be clicked. */
  things: {words: string; x: number; y: number}[];
  tables: {columns: string[]; rows: string[][]}[];
}

interface Entry {
  name: string;
  group: string;
  title: string;
}

interface Catalogue {
  light: string;
  dark: string;
  mostBytes: number;
  samples: Entry[];
  course: Entry[];
  topics: Entry[];
}

interface Shown {
  title: string;
  stage: string;
  view: string;
  views: [id: string, title: string][];
  step: number;
  steps: number;
  isAtEnd: boolean;
  phases: [name: string, first: number][];
  sentence: string;
  line: number;
  selectedLine: number;
  selectedName: string;
  following: string;
  isUpToDate: boolean;
  lesson: {titles: string[]; current: number; isAsking: boolean; words: string; divergence: string} | null;
  failure?: {words: string; line: number};
  /** The last run that succeeded. */
  run?: Compiled;
}

interface Compiled {
  stages: {name: string; title: string; purpose: string; isTopic: boolean; isOff: boolean; isOpen: boolean}[];
  options: {name: string; help: string; values: string[]; value: string}[];
  k: number;
  choices: string[];
  functions: string[];
  function: string;
  hasCode: boolean;
  arguments: string[];
  notes: string[];
}

interface Drill {
  kind: "practice" | "what-if";
  title: string;
  status: string;
  turn: number;
  isAsking: boolean;
  question: string;
  example: string;
  verbs: {label: string; words: string; operands: number}[];
  names: string[];
  wantsSet: boolean;
  offers: {words: string; remarks: string}[];
  remark: string;
  tone: "plain" | "right" | "wrong";
  /** Of the original and the fork, once there is one. */
  captions?: [string, string];
}
