// What the console and the hub say to each other. The modules in hub/web/console explain each field.

export type Point = [x: number, y: number];
export type Colour = [r: number, g: number, b: number, opacity: number];
export type Shape = { name: string; perimeter: Point[]; height?: number | null };
export type Row = { type: "Text"; text: string; colour?: Colour } | Meter;
export type Meter = { type: "Meter"; value: number; text?: string; colour?: Colour };
export type Option = { name: string; label: string; default: number; least: number; most: number; step: number; unit: string };
export type Choice = { title: string; mode: string | null; seats: number; options: Record<string, number>; bot_skill: number };
export type Pin = { place: Point; label?: string; colour?: Colour; seat?: number; doubt?: number };
export type Call = { number: number; sound: string; speech: string };
export type Sightline = { name: string; outline: Point[] };
export type Standing = { seat: number; name: string; role: string; colour: Colour; score: number; won: boolean };

export interface Cover {
  name: string;
  caption: string;
  summary: string;
  rules: string[];
  players: [fewest: number, most: number];
  equipment: string;
  modes: string[];
  options: Option[];
  teams: string[];
  in_a_room: boolean;
  prints: boolean;
  bibs: boolean;
}

export interface Welcome {
  titles: Cover[];
  sounds: string[];
  arrays: { picture: string; warp: string };
  codes: [address: string, modules: number[][]][];
}

export interface Room {
  outline: Point[];
  objects: Shape[];
  base: Point | null;
  zones: Shape[];
  spawns: Point[];
  proposals: { outline: Point[]; walls: { start: Point; end: Point }[]; objects: Shape[] };
}

export interface Health {
  id: number;
  name: string;
  kind: "held" | "viewer" | "wand" | "camera" | "joycon" | "headset";
  seat: number | null;
  colour: Colour | null;
  plays: boolean;
  hand_of: string | null;
  team: number | null;
  ready: boolean;
  connected: boolean;
  frame_rate: number | null;
  tracking: boolean;
  calibrated: boolean;
  battery: number | null;
  troubles: string[];
  wants: string[];
}

export interface Moment {
  time: number;
  plan: { pins?: Pin[]; areas?: { outline: Point[]; label?: string; colour?: Colour }[] };
  cover: Shape[];
  scores: number[];
}

export interface Board {
  title: string;
  mode: string;
  room: Room | null;
  standings: Standing[];
  moment: Moment;
  notices: Row[];
  result: string | null;
  paused: boolean;
  broadcasts: boolean;
  replay: number;
}

export interface Draft {
  room: Room;
  anchors: [name: string, place: Point][];
  proposals: string[];
  tool: string;
  corners: Point[];
}

export interface Progress {
  job: "camera" | "room";
  through: string;
  stage: "looking" | "solving" | "saved" | "failed";
  guidance: { advice: string; meters: Meter[]; size: Point; found: Point[]; covered: boolean[][]; sound: boolean; enough: boolean; behind: number };
  notes: string[];
}

export interface Report {
  guests: Health[];
  choice: Choice | null;
  bots: number;
  lacking: string[];
  playing: boolean;
  board: Board | null;
  draft: Draft;
  batch_in_sight: string;
  sightlines: Sightline[];
  progress: Progress | null;
  calls: Call[];
  heard: number;
}
