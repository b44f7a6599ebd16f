// Makes a scene's draw calls, carried forward by the time and the turn since its frame was taken.

/** @import { Draw, Scene } from "./messages" */
/** @import { Assets, Mesh, Shader } from "./assets.js" */

const AHEAD_SECONDS = 0.15; // as in scenes.py
const PALETTE_BYTES = 256 * 48; // as in model.vert
const [DEPTH_TEST, CULL, WRITE_DEPTH, WRITE_COLOUR] = [1, 2, 4, 8];

/** @typedef {{seconds: number, turn: DOMMatrix}} Lead  `turn` is now_from_eye */
/** @typedef {number | number[] | Float32Array} Value */

export class Painter {
  /** @param {Assets} assets */
  constructor(assets) {
    const gl = (this.gl = assets.gl);
    this.assets = assets;
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    gl.frontFace(gl.CW); // row 0 of the target is the picture's top
    gl.depthFunc(gl.LEQUAL);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.enable(gl.BLEND);
  }

  /** @param {Scene} scene @param {Lead | null} lead */
  paint(scene, lead) {
    /** @type {Map<Shader, Record<string, Value>>} */
    const uniformsOf = new Map();
    const meshes = scene.draws.map((draw) => this.assets.mesh(draw.array));
    if (meshes.includes(undefined)) return; // a later draw leans on the uniforms of an earlier one
    scene.draws.forEach((draw, index) => {
      const mesh = /** @type {Mesh} */ (meshes[index]);
      /** @type {Record<string, Value>} */
      const uniforms = Object.assign(uniformsOf.get(mesh.shader) ?? {}, draw.numbers);
      for (const [name, key] of Object.entries(draw.blobs ?? {})) uniforms[name] = blob(scene, key);
      uniformsOf.set(mesh.shader, uniforms);
      if (this.#bindTextures(draw)) this.#draw(scene, draw, mesh, lead ? led(uniforms, draw, lead) : uniforms, lead);
    });
  }

  /** @param {number} state */
  setState(state = WRITE_DEPTH | WRITE_COLOUR) {
    const { gl } = this;
    const colour = Boolean(state & WRITE_COLOUR);
    state & DEPTH_TEST ? gl.enable(gl.DEPTH_TEST) : gl.disable(gl.DEPTH_TEST);
    state & CULL ? gl.enable(gl.CULL_FACE) : gl.disable(gl.CULL_FACE);
    gl.depthMask(Boolean(state & WRITE_DEPTH));
    gl.colorMask(colour, colour, colour, colour);
  }

  /** @param {Shader} shader @param {Record<string, Value>} uniforms */
  use(shader, uniforms = {}) {
    const { gl } = this;
    gl.useProgram(shader.program);
    for (const [name, value] of Object.entries(uniforms)) {
      const { place, type } = shader.uniforms.get(name) ?? {};
      if (!place) continue;
      if (typeof value === "number") type === gl.FLOAT ? gl.uniform1f(place, value) : gl.uniform1i(place, value);
      else if (type === gl.FLOAT_MAT4) gl.uniformMatrix4fv(place, false, value);
      else if (type === gl.FLOAT_VEC4) gl.uniform4fv(place, value);
      else if (type === gl.FLOAT_VEC3) gl.uniform3fv(place, value);
      else gl.uniform2fv(place, value);
    }
  }

  /** @param {Draw} draw */
  #bindTextures(draw) {
    const { gl } = this;
    const textures = (draw.textures ?? []).map(([number, asset]) => this.assets.texture(number, asset));
    for (let unit = textures.length; unit--; ) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, textures[unit] ?? null);
    }
    return !textures.includes(undefined);
  }

  /** @param {Scene} scene @param {Draw} draw @param {Mesh} mesh @param {Record<string, Value>} uniforms @param {Lead | null} lead */
  #draw(scene, draw, mesh, uniforms, lead) {
    const { gl } = this;
    this.setState(draw.state);
    this.use(mesh.shader, uniforms);
    gl.bindVertexArray(mesh.array);
    if (draw.palette !== undefined) {
      gl.bufferData(gl.UNIFORM_BUFFER, PALETTE_BYTES, gl.DYNAMIC_DRAW);
      gl.bufferSubData(gl.UNIFORM_BUFFER, 0, stance(scene, draw, lead));
    }
    if (draw.vertices !== undefined) {
      const rows = blob(scene, draw.vertices);
      const turn = lead && !draw.drift?.carried ? lead.turn : null;
      gl.bindBuffer(gl.ARRAY_BUFFER, mesh.buffer);
      gl.bufferData(gl.ARRAY_BUFFER, draw.repeat ? quads(rows, mesh.width, draw.repeat, scene, turn) : rows, gl.STREAM_DRAW);
    }
    if (mesh.corners) gl.drawElements(draw.mode, mesh.corners, gl.UNSIGNED_INT, 0);
    else gl.drawArrays(draw.mode, 0, draw.count ?? 0);
  }
}

/** @param {Scene} scene @param {number} key */
const blob = (scene, key) => scene.blobs.get(key) ?? new Float32Array();

/** A draw's uniforms as they are by now. @param {Record<string, Value>} uniforms @param {Draw} draw @param {Lead} lead */
function led(uniforms, { drift = {} }, { seconds, turn }) {
  const [x, y, z] = (drift.velocity ?? [0, 0, 0]).map((speed) => speed * seconds);
  const change = (drift.carried ? new DOMMatrix() : turn).translate(x, y, z);
  const now = { ...uniforms };
  for (const [name, value] of Object.entries(uniforms)) {
    if (name.startsWith("eye_from")) now[name] = change.multiply(new DOMMatrix([.../** @type {number[]} */ (value)])).toFloat32Array();
    else if (name === "age") now[name] = Number(value) + (drift.ageing ?? 0) * seconds;
  }
  return now;
}

/** @param {Scene} scene @param {Draw} draw @param {Lead | null} lead */
function stance(scene, { palette = 0, drift }, lead) {
  const first = blob(scene, palette);
  if (!lead || drift?.palette === undefined) return first;
  const [later, share] = [blob(scene, drift.palette), Math.min(lead.seconds / AHEAD_SECONDS, 1)];
  return first.map((value, index) => value + (later[index] - value) * share);
}

/**
 * Each row several times over, its rectangle moved to where the turn has taken its middle.
 * @param {Float32Array} rows @param {number} width @param {number} repeat @param {Scene} scene @param {DOMMatrix | null} turn
 */
function quads(rows, width, repeat, { lens: [fx, fy, cx, cy] }, turn) {
  const vertices = new Float32Array(rows.length * repeat);
  for (let start = 0; start < rows.length; start += width) {
    const row = rows.slice(start, start + width);
    if (turn) {
      const [x, y] = [(row[0] + row[2]) / 2, (row[1] + row[3]) / 2];
      const ray = turn.transformPoint({ x: (x - cx) / fx, y: (y - cy) / fy, z: 1 });
      const shift = [cx + (fx * ray.x) / ray.z - x, cy + (fy * ray.y) / ray.z - y];
      for (let side = 0; side < 4; side++) row[side] += shift[side % 2];
    }
    for (let copy = 0; copy < repeat; copy++) vertices.set(row, start * repeat + copy * width);
  }
  return vertices;
}
