/** Textures that hold arrays, and textures that are drawn into. */

import { same } from "../memo";
import type { SharedContext } from "./context";

type Data = Float32Array | Uint32Array | Uint8Array;

/** Each kind's internal format, format, type and channels. */
const KINDS = {
  pair: ["RG32F", "RG", "FLOAT", 2],
  number: ["R32F", "RED", "FLOAT", 1],
  share: ["R8", "RED", "UNSIGNED_BYTE", 1],
  code: ["R8UI", "RED_INTEGER", "UNSIGNED_BYTE", 1],
  color: ["RGBA8", "RGBA", "UNSIGNED_BYTE", 4],
  edge: ["RGB32UI", "RGB_INTEGER", "UNSIGNED_INT", 3],
} as const;

function createTexture(gl: WebGL2RenderingContext, format: GLenum, size: number[]): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, format, size[0], size[1]);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  return texture;
}

/** An array in rows, for a shader to look items up in. */
export class Table {
  private texture: WebGLTexture | null = null;
  private rows = 0;
  private stamp: unknown;

  constructor(
    private readonly context: SharedContext,
    private readonly kind: keyof typeof KINDS,
  ) {}

  /** The texture, holding `data`. It is uploaded only if `stamp` is not the last one. */
  holding(data: Data | null | undefined, stamp: unknown = data): WebGLTexture {
    if (this.texture && stamp === this.stamp) return this.texture;
    this.stamp = stamp;
    const { gl, row } = this.context;
    const [internal, format, type, channels] = KINDS[this.kind];
    const items = (data?.length ?? 0) / channels;
    const [rows, rest] = [Math.floor(items / row), items % row];
    if (!this.texture || rows >= this.rows) {
      this.dispose();
      this.rows = rows + 1;
      this.texture = createTexture(gl, gl[internal], [row, this.rows]);
    }
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    for (const [top, width, height] of [
      [0, row, rows],
      [rows, rest, 1],
    ]) {
      if (!data || !width || !height) continue;
      const start = top * row * channels;
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, top, width, height, gl[format], gl[type], data, start);
    }
    return this.texture;
  }

  dispose(): void {
    this.context.gl.deleteTexture(this.texture);
  }
}

export class Target {
  texture: WebGLTexture | null = null;
  readonly framebuffer: WebGLFramebuffer;
  private shape: number[] = [];

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.framebuffer = gl.createFramebuffer();
  }

  /** Makes this what is drawn into. */
  bind(): void {
    const { gl, shape } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.viewport(0, 0, shape[0], shape[1]);
  }

  /** Makes it empty, and of this size and format. */
  reset(size: number[], format: GLenum): void {
    const { gl } = this;
    const fits = same([...size, format], this.shape);
    this.shape = [...size, format];
    this.bind();
    if (!fits) {
      gl.deleteTexture(this.texture);
      this.texture = createTexture(gl, format, size);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.texture, 0);
    }
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  dispose(): void {
    this.gl.deleteTexture(this.texture);
    this.gl.deleteFramebuffer(this.framebuffer);
  }
}
