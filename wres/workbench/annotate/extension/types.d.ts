// What crosses between the page, the panel and the server. wres/workbench/annotate/actions.py is the other side.

/** A draft is the server's business: the panel keeps it and hands it back. */
type Draft = { verdict: Decision; reason: string | null; type: string | null };
type Decision = "accept" | "reject" | "ignore";

/** One of the seven labels, or `field` with the field's name. */
type Tool = { label: string; name?: string };

type Action =
  | ({ kind: "label"; element: number; alone: boolean; exact: boolean } & Tool)
  | { kind: "remove"; element: number }
  | ({ kind: "clear" } & Partial<Tool>)
  | { kind: "suggest" }
  | { kind: "list"; number: number }
  | { kind: "type"; type: string }
  | { kind: "verdict"; verdict: Decision; reason: string | null };

type Mark = Tool & { element: number };
type Problem = { element: number | null; message: string };
type Row = {
  element: number;
  title: string | null;
  description: string | null;
  thumbnail: string | null;
  fields: Record<string, string>;
};

interface View {
  draft: Draft;
  marks: Mark[];
  /** The element that the last click ended up labelling. */
  focus: number | null;
  note: string | null;
  title: string | null;
  type: string | null;
  fields: string[];
  rows: Row[];
  problems: Problem[];
  /** The number of the candidate list that has just these items. */
  list: number | null;
}

type Queue = { saved: number; waiting: { url: string; title: string; confidence: number | null }[] };
/** A list that the page may hold. Its number is its index plus one, as in `wres inspect`. */
type Candidate = { count: number; title: string | null; sample: string; first: number };
type Opened = { page: string; view: View; lists: Candidate[]; queue: Queue; types: string[]; reasons: string[] };
type Saved =
  | { status: "saved"; name: string; revision: string; queue: Queue }
  | { status: "exists"; name: string }
  | { status: "invalid" };
type Taken = { status: "recipe"; name: string } | { status: "table"; name: string; text: string };
type Route = "open" | "edit" | "save" | "recipe" | "table";
type Reply = { body: any } | { error: { kind: string; message: string } };

/** Labels that are not saved yet, with the capture that their indices refer to. */
type Unsaved = { columns: string; draft: Draft; actions: Action[] };

/** x, y, width and height, in the window. */
type Box = [number, number, number, number];

/** What the panel may ask of the page. */
interface Probe {
  capture(): string;
  elementAt(x: number, y: number): { element: number; unknown: boolean };
  boxes(elements: number[]): Box[];
  scroll(x: number, y: number, left: number, top: number): void;
  reveal(element: number): void;
  shield(raised: boolean): void;
  close(): void;
}

/** The page has moved. `blocked`: its own dialog takes all input. `grown`: it is worth measuring again. */
type PageNews = { blocked: boolean; grown: boolean };
