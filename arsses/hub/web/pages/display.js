// The canvas: a picture, a scene over it, and the way to the screen, flat or through a viewer's lenses.

/** @import { Scene, Screen, Welcome } from "./messages" */
/** @import { Lead } from "./painter.js" */
import { Assets, newTexture } from "./assets.js";
import { Painter } from "./painter.js";

export class Display {
  #size = [0, 0];
  /** @type {Float32Array | undefined} */
  #warp;
  /** @type {unknown} */
  #uploaded;

  /** @param {HTMLCanvasElement} canvas @param {Pick<Welcome, "picture" | "warp">} arrays */
  constructor(canvas, arrays) {
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    if (!gl) throw new Error("This browser has no WebGL2: update it, or try another.");
    this.gl = gl;
    this.canvas = canvas;
    this.arrays = arrays;
    this.assets = new Assets(gl);
    this.painter = new Painter(this.assets);
    this.picture = newTexture(gl);
    this.finished = newTexture(gl);
    this.targets = { smooth: gl.createFramebuffer(), flat: gl.createFramebuffer() };
    this.buffers = { colour: gl.createRenderbuffer(), depth: gl.createRenderbuffer() };
  }

  /**
   * @param {Screen} screen
   * @param {HTMLVideoElement | ImageBitmap} picture
   * @param {unknown} version changes whenever the picture does
   * @param {Scene | null} scene
   * @param {Lead | null} lead
   */
  show(screen, picture, version, scene, lead = null) {
    const { gl } = this;
    this.#resize(screen);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.targets.smooth);
    this.painter.setState();
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    this.#drawPicture(screen, picture, version);
    gl.viewport(0, 0, screen.width, screen.height);
    if (scene) this.painter.paint(scene, lead);
    this.painter.setState();
    this.#copy(this.targets.smooth, this.targets.flat, screen, false);
    if (screen.viewer) this.#bend(scene);
    else this.#copy(this.targets.flat, null, screen, true);
  }

  /** Enlarged to fill the screen and cropped evenly, as scenes.py expects. @param {Screen} screen @param {HTMLVideoElement | ImageBitmap} picture @param {unknown} version */
  #drawPicture({ width, height }, picture, version) {
    const { gl } = this;
    const mesh = this.assets.mesh(this.arrays.picture);
    const [across, down] = "videoWidth" in picture ? [picture.videoWidth, picture.videoHeight] : [picture.width, picture.height];
    if (!mesh || !across) return;
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, this.picture);
    if (version !== this.#uploaded) gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
    this.#uploaded = version;
    const scale = Math.max(width / across, height / down);
    const [left, top] = [Math.round((width - across * scale) / 2), Math.round((height - down * scale) / 2)];
    gl.viewport(left, top, width - 2 * left, height - 2 * top);
    this.painter.use(mesh.shader);
    gl.bindVertexArray(mesh.array);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  /** @param {Scene | null} scene */
  #bend(scene) {
    const { gl } = this;
    const mesh = this.assets.mesh(this.arrays.warp);
    const warp = scene?.blobs.get(scene.warp ?? -1) ?? this.#warp;
    if (!mesh || !warp) return;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, this.canvas.width, this.canvas.height);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.bindTexture(gl.TEXTURE_2D, this.finished);
    this.painter.use(mesh.shader, { flip: -1 });
    gl.bindVertexArray(mesh.array);
    gl.bindBuffer(gl.ARRAY_BUFFER, mesh.buffer);
    if (warp !== this.#warp) gl.bufferData(gl.ARRAY_BUFFER, (this.#warp = warp), gl.STATIC_DRAW);
    gl.drawArrays(gl.TRIANGLES, 0, warp.length / mesh.width);
  }

  /** @param {WebGLFramebuffer} from @param {WebGLFramebuffer | null} to @param {Screen} screen @param {boolean} flip */
  #copy(from, to, { width, height }, flip) {
    const { gl } = this;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, to);
    gl.blitFramebuffer(0, 0, width, height, 0, flip ? height : 0, width, flip ? 0 : height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  }

  /** @param {Screen} screen */
  #resize({ width, height, viewer }) {
    const { gl, canvas } = this;
    const [across, down] = viewer?.pixels ?? [width, height];
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    if (this.#size[0] === width && this.#size[1] === height) return;
    this.#size = [width, height];
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.targets.smooth);
    /** @type {[WebGLRenderbuffer, number, number][]} */
    const attachments = [
      [this.buffers.colour, gl.RGBA8, gl.COLOR_ATTACHMENT0],
      [this.buffers.depth, gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT],
    ];
    for (const [buffer, format, attachment] of attachments) {
      gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4, format, width, height);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.targets.flat);
    gl.bindTexture(gl.TEXTURE_2D, this.finished);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.finished, 0);
  }
}
