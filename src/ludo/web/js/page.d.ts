// The catalog that the page draws from, and what the page keeps. Types only: no browser loads this file.

/** A column and a row of the board's grid, or a point measured in its cells. */
type Point = [number, number];

interface Geometry {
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

/** What this browser noted about a game's dice before play. */
interface Kept {
  hash: string | null;
  contributions: string[];
}
