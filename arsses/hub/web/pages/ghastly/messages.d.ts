// What the map page and the hub say to each other, as in ghastly/routes.py.

export type Place = [number, number];
export type Shapes = [ink: string, rings: number[][]][];

export interface Pin {
  id: string;
  sort: string;
  place: Place;
  title: string;
  landmark: string;
  words: string;
  verb: string;
  ghastly: string;
  spent: boolean;
  mine: boolean;
}

export interface Outlook {
  name: string;
  tokens: number;
  serial: number;
  boothable: Record<string, number>;
  team: string[];
  quests: [words: string, done: number, goal: number, reward: number][];
  guards: string[];
  balloons: [id: string, stake: number][];
  pins: Pin[];
  hint: string;
}

export interface Answer {
  outlook: Outlook;
  place: Place | null;
  centre: Place;
  real: boolean;
  replaying: boolean;
  warning: string;
  news: string[];
  outing: string;
  billing: { title: string; words: string; ghastly: string } | null;
  challengers: string[];
  room: boolean;
}

export interface Act {
  verb: "meet" | "buy" | "hide" | "unhide" | "team" | "search" | "spar";
  thing?: string;
  item?: string;
  stake?: number;
  place?: Place;
  team?: string[];
}

export interface Kind extends Record<"energy" | "attack" | "defense" | "resilience" | "speed", number> {
  tier: string;
  habitat: string;
  hours: string;
  lore: string;
  levels: { energy: number; attack: number }[];
  moves: [name: string, words: string][];
}

export interface Almanac {
  kinds: Record<string, Kind>;
  shop: [name: string, price: number, words: string][];
  starters: string[];
  reach: number;
  tile: number;
  mostStake: number;
  keyDigits: number;
}
