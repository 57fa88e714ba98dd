// The catalog that the page draws from, and what the page keeps. Types only: no browser loads this file.

/** Each house rule's value, as a rule string spells it. */
type Switches = RuleSet["switches"];

/** A column and a row of the board's grid, or a point measured in its cells. */
type Point = [number, number];

/** The steps of a colour's route that mean something. The ramp follows the lap's end. */
interface Landmarks {
  yard: number;
  start: number;
  lap_end: number;
  finish: number;
}

interface Geometry {
  /** The sides of the board and of a yard, in cells. */
  size: number;
  yard_size: number;
  landmarks: Landmarks;
  track: Point[];
  routes: Record<Color, Point[]>;
  yards: Record<Color, Point>;
}

interface Catalog {
  geometry: Geometry;
  presets: Record<string, Switches>;
  switches: Record<string, string[]>;
  bots: string[];
  reactions: string[];
  limits: { name_length: number; record_bytes: number };
}

/** A player of whom a sentence speaks: by name, or in the second person. */
interface Subject {
  name: string;
  isYou: boolean;
}

/** What this browser noted about a game's dice before play. */
interface Kept {
  hash: string | null;
  contributions: string[];
}
