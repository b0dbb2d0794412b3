/** What a drag does, other than pan. */

import type { Explorer } from "../model/explorer";
import { turnedBack } from "../projection";
import { discOf, type Shot } from "../render/shot";
import { toLayout } from "../viewport";
import type { Camera } from "./camera";
import { enclosed, type Pixel } from "./pick";

export interface Gesture {
  move(to: Pixel): void;
  /** Called only after a move. */
  end(cancelled: boolean): void;
}

/** In 3D the node keeps its distance from the viewer. */
export function dragNode(
  { scene, connection }: Explorer,
  camera: Camera,
  shot: Shot,
  node: number,
  from: Pixel,
): Gesture {
  const { x, y } = discOf(shot, node);
  const z = shot.plane.depth?.z[node];
  let place: number[];
  return {
    move(to) {
      camera.frozen = true;
      // A node that is placed by hand in a paused layout should stay where it is seen.
      if (scene.frame?.status.state === "paused") camera.following = null;
      place = toLayout(camera.view, x + to[0] - from[0], y + to[1] - from[1]);
      if (z !== undefined) place = turnedBack(camera.angles, [...place, z]);
      if (scene.graph === shot.cast.graph) connection.drag(node, place, false);
    },
    end() {
      camera.frozen = false;
      if (scene.graph === shot.cast.graph) connection.drag(node, place, true);
    },
  };
}

/** The point about which a 3D layout turns: as deep as the selected node, or as its own middle. */
export function pivotOf(camera: Camera, { cast, plane: { depth } }: Shot): number[] {
  const { nodes } = cast.selection;
  return camera.pivot((nodes.length === 1 ? depth?.z[nodes[0]] : depth?.middle) ?? 0);
}

export function turn(camera: Camera, shot: Shot, from: Pixel): Gesture {
  const pivot = pivotOf(camera, shot);
  let last = from;
  return {
    move(to) {
      camera.turnBy(to[0] - last[0], to[1] - last[1], pivot);
      last = to;
    },
    end() {},
  };
}

/** Draws a lasso or a box in `trace`, and hands over the nodes inside it. */
export function encircle(
  shape: "lasso" | "box",
  trace: SVGPathElement,
  from: Pixel,
  shot: () => Shot | null,
  take: (nodes: Uint32Array) => void,
): Gesture {
  let outline = [from];
  return {
    move(to) {
      if (shape === "lasso") outline.push(to);
      else outline = [from, [to[0], from[1]], to, [from[0], to[1]]];
      trace.setAttribute("d", `M${outline.join(" ")}z`);
    },
    end(cancelled) {
      trace.removeAttribute("d");
      const present = shot();
      if (present && !cancelled) take(enclosed(present, outline));
    },
  };
}
