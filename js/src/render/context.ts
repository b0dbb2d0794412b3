/** The page's one WebGL context. Browsers allow about 16, and a notebook may hold more widgets. */

import { createProgramInfo, type ProgramInfo } from "twgl.js";

export interface SharedContext {
  gl: WebGL2RenderingContext;
  /** The internal formats in which overlapping edges can be added up. */
  densityFormats: Record<"plain" | "colored", GLenum>;
  /** The width of the textures that serve as tables. */
  row: number;
  programs: Map<string, ProgramInfo>;
}

// Each widget evaluates its own copy of this module, so a module variable would not be shared.
const KEY = Symbol.for("gpugraph-widget.context");
const page = globalThis as { [KEY]?: SharedContext };

/** A working context: a new one if the browser has taken the last away. */
export function sharedContext(): SharedContext {
  if (!page[KEY] || page[KEY].gl.isContextLost()) page[KEY] = createContext();
  return page[KEY];
}

function createContext(): SharedContext {
  const canvas = document.createElement("canvas");
  const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
  if (!gl) throw new Error("The picture needs WebGL2, which this browser lacks or has turned off.");
  const floats = gl.getExtension("EXT_color_buffer_float");
  if (!floats && !gl.getExtension("EXT_color_buffer_half_float")) {
    throw new Error("The picture needs floating-point textures, which this browser lacks.");
  }
  const densityFormats =
    floats && gl.getExtension("EXT_float_blend")
      ? { plain: gl.R32F, colored: gl.RGBA32F }
      : { plain: gl.R16F, colored: gl.RGBA16F };
  const row = Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE), 8192);
  return { gl, densityFormats, row, programs: new Map() };
}

/** The program whose two stages are the `VERTEX` and `FRAGMENT` branches of `source`. */
export function program({ gl, programs }: SharedContext, source: string): ProgramInfo {
  let info = programs.get(source);
  if (!info) {
    const stages = ["VERTEX", "FRAGMENT"].map(
      (name) => `#version 300 es\n#define ${name}\n${source}`,
    );
    info = createProgramInfo(gl, stages, (log) => {
      throw new Error(`A shader did not compile: ${log}`);
    });
    programs.set(source, info);
  }
  return info;
}

/** Resolves when the commands so far have run, without blocking the page meanwhile. */
export async function finished(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  if (!fence) return;
  gl.flush();
  while (gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) {
    await new Promise((resolve) => setTimeout(resolve, 1));
  }
  gl.deleteSync(fence);
}
