// The catalog that the page draws from, and what the page keeps. Types only: no browser loads this file.

/** Each house rule's value, as a rule string spells it. */
type Switches = RuleSet["switches"];

/** Measured in the board's squares, from its top left. */
type Point = [number, number];

interface Catalog {
  /** `allowed` has the only values that some switches may take on a board. */
  boards: Record<string, { colors: Color[]; allowed: Partial<Record<string, string[]>> }>;
  presets: Record<string, Switches>;
  /** By a rule such as "dice=2", the only values that some other switches may take beside it. */
  allowed_with: Record<string, Record<string, string[]>>;
  switches: Record<string, string[]>;
  bots: string[];
  reactions: string[];
  limits: { name_length: number; record_bytes: number };
  /** This browser came through the host's tunnel, and so can create nothing. */
  is_visitor?: true;
}

/** The player that a sentence is about: by name, or in the second person. */
interface Subject {
  name: string;
  isYou: boolean;
}

/** What this browser noted about a game's dice before play, or after the restore at `restoredAt`. */
interface Kept {
  hash: string | null;
  contributions: string[];
  restoredAt: number | null;
  /** How many rolls had been made by then. */
  rollsBefore: number;
}

/** What `ludo site` tells its service worker. The values of `page` and `wording` are hashes, by address. */
declare const VERSION: {
  index: string;
  folder: string;
  page: Record<string, string>;
  parts: import("./device/downloads.js").Part[];
  wording: Record<string, Record<string, string>>;
};
