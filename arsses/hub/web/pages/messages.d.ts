// What a phone and the hub say to each other. messages.py, scenes.py and recorder.py explain each field.

export type Role = "held" | "viewer" | "wand" | "camera";
export type Sample = [time: number, gx: number, gy: number, gz: number, ax: number, ay: number, az: number];
export type Edge = [number: number, time: number, button: string, down: boolean, at: number[] | null];

export interface Welcome {
  key: string;
  role: Role;
  sounds: string[];
  picture: string;
  warp: string;
}

export interface Status {
  stage: "lobby" | "match" | "measuring";
  seat: number | null;
  title: string;
  summary: string;
  players: { name: string; ready: boolean; connected: boolean; you: boolean }[];
  buttons: [name: string, caption: string][];
  stick: boolean;
  menu: boolean;
  advice: string;
  arrays: string[];
}

export interface Sensation {
  number: number;
  sound: string;
  speech: string;
  rumble: string;
  vibration: number[];
  captioned?: boolean;
}

export interface Answer {
  time: number;
  status: Status;
  cues: Sensation[];
}

export interface Screen {
  width: number;
  height: number;
  insets: number[];
  controls?: number[][];
  viewer: { pixels: number[]; width_m: number; lens_spacing_m: number } | null;
}

export interface Draw {
  array: string;
  mode: number;
  state: number;
  count?: number;
  numbers?: Record<string, number | number[]>;
  blobs?: Record<string, number>;
  vertices?: number;
  repeat?: number;
  palette?: number;
  textures?: [number: number, asset: string][];
  drift?: { carried?: boolean; velocity?: number[]; ageing?: number; palette?: number };
}

export interface Binding {
  program: string;
  attributes: [name: string, width: number][];
  vertices: string | null;
  indices: string | null;
}

export interface SceneHead {
  number: number;
  posed: boolean;
  predicted: boolean;
  lens: [fx: number, fy: number, cx: number, cy: number];
  draws: Draw[];
  warp: number | null;
  kept: number[];
  sent: [blob: number, bytes: number][];
}

export interface Scene extends SceneHead {
  blobs: Map<number, Float32Array>;
}

/** A scene, with the frame that it belongs to. */
export interface Shot {
  scene: Scene;
  picture: ImageBitmap;
  screen: Screen;
  captured: number;
  arrived: number;
}
