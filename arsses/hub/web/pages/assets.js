// Programs, meshes and textures, fetched from the hub once and kept on the GPU.

/** @import { Binding } from "./messages" */
import { sleep } from "./dom.js";

/**
 * @typedef {{program: WebGLProgram, uniforms: Map<string, {place: WebGLUniformLocation, type: number}>}} Shader
 * @typedef {{shader: Shader, array: WebGLVertexArrayObject, buffer: WebGLBuffer, width: number, corners: number}} Mesh
 */

/** @param {string} path */
async function download(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} is missing.`);
  return response;
}

export class Assets {
  /** @type {Map<string, Promise<Shader>>} */
  #shaders = new Map();
  /** @type {Map<string, Mesh>} */
  #meshes = new Map();
  /** @type {Map<number, {asset: string, texture: WebGLTexture}>} */
  #textures = new Map();
  /** @type {Map<string, Promise<unknown>>} */
  loading = new Map();

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
  }

  /** Nothing, until it has arrived. @param {string} asset */
  mesh(asset) {
    if (!this.#meshes.has(asset)) this.#load(asset, async () => this.#meshes.set(asset, await this.#mesh(asset)));
    return this.#meshes.get(asset);
  }

  /** Its earlier pixels, until the present ones have arrived. @param {number} number @param {string} asset */
  texture(number, asset) {
    if (this.#textures.get(number)?.asset !== asset) {
      this.#load(asset, async () => {
        const texture = this.#texture(await (await download(`/assets/${asset}`)).arrayBuffer());
        this.gl.deleteTexture(this.#textures.get(number)?.texture ?? null);
        this.#textures.set(number, { asset, texture });
      });
    }
    return this.#textures.get(number)?.texture;
  }

  /** @param {string} path of the two sources */
  async #shader(path) {
    const { gl } = this;
    const [vertex, fragment] = await (await download(path)).json();
    const program = gl.createProgram();
    for (const [kind, source] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${path}: ${gl.getProgramInfoLog(program)}`);
    const uniforms = new Map();
    for (let index = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); index--; ) {
      const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, index));
      uniforms.set(name.replace("[0]", ""), { place: gl.getUniformLocation(program, name), type });
    }
    return /** @type {Shader} */ ({ program, uniforms });
  }

  /** @param {string} asset @param {() => Promise<unknown>} load */
  #load(asset, load) {
    if (this.loading.has(asset)) return;
    const pause = (/** @type {Error} */ error) => (console.warn(error), sleep(1));
    this.loading.set(asset, load().catch(pause).finally(() => this.loading.delete(asset)));
  }

  /** Arrays that share a program share its uniforms. @param {string} asset */
  #shared(asset) {
    const shader = this.#shaders.get(asset) ?? this.#shader(`/assets/${asset}`);
    this.#shaders.set(asset, shader);
    shader.catch(() => this.#shaders.delete(asset));
    return shader;
  }

  /** @param {string} asset @returns {Promise<Mesh>} */
  async #mesh(asset) {
    const { gl } = this;
    /** @type {Binding} */
    const binding = await (await download(`/assets/${asset}`)).json();
    const bytes = async (/** @type {string | null} */ part) => part ? (await download(`/assets/${part}`)).arrayBuffer() : null;
    const [shader, vertices, indices] = await Promise.all([
      this.#shared(binding.program),
      bytes(binding.vertices),
      bytes(binding.indices),
    ]);
    const [array, buffer] = [gl.createVertexArray(), gl.createBuffer()];
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    if (vertices) gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW);
    if (indices) {
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    }
    const width = binding.attributes.reduce((sum, [, floats]) => sum + floats, 0);
    let offset = 0;
    for (const [name, floats] of binding.attributes) {
      const place = gl.getAttribLocation(shader.program, name);
      if (place >= 0) {
        gl.enableVertexAttribArray(place);
        gl.vertexAttribPointer(place, floats, gl.FLOAT, false, 4 * width, 4 * offset);
      }
      offset += floats;
    }
    return { shader, array, buffer, width, corners: (indices?.byteLength ?? 0) / 4 };
  }

  /** @param {ArrayBuffer} bytes */
  #texture(bytes) {
    const { gl } = this;
    const [width, height, components, mipmaps, shrinking, enlarging, ...repeats] = new Uint32Array(bytes, 0, 8);
    const pixels = new Uint8Array(width * height * components);
    pixels.set(new Uint8Array(bytes, 32));
    const [stored, given] = components === 1 ? [gl.R8, gl.RED] : [gl.RGBA8, gl.RGBA];
    const texture = newTexture(gl, shrinking, enlarging, repeats);
    gl.texImage2D(gl.TEXTURE_2D, 0, stored, width, height, 0, given, gl.UNSIGNED_BYTE, pixels);
    if (mipmaps) gl.generateMipmap(gl.TEXTURE_2D);
    return texture;
  }
}

/** An empty texture, left bound. @type {(gl: WebGL2RenderingContext, ...sampling: [number?, number?, number[]?]) => WebGLTexture} */
export const newTexture = (gl, shrinking = gl.LINEAR, enlarging = gl.LINEAR, repeats = [0, 0]) => {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, shrinking);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, enlarging);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, repeats[0] ? gl.REPEAT : gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, repeats[1] ? gl.REPEAT : gl.CLAMP_TO_EDGE);
  return texture;
};
