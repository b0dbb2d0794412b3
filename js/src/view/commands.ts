/** What the buttons and keys do, each declared once. */

import type { Explorer } from "../model/explorer";
import type { Drawer } from "../panels/drawer";
import type { Search } from "../panels/search";
import type { Command } from "../panels/toolbar";
import { download } from "./download";
import { pivotOf } from "./gestures";
import type { Tool } from "./pointer";
import type { Stage } from "./stage";

const ZOOM_STEP = 1.6;
const KEY_STEP = 40;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

interface Parts {
  root: HTMLElement;
  stage: Stage;
  search: Search;
  drawer: Drawer;
}

/** Those with an icon are in the toolbar. Keys act while the picture has the focus. */
export function commands(explorer: Explorer, { root, stage, search, drawer }: Parts): Command[] {
  const { scene, connection } = explorer;
  const { camera, pointer } = stage;
  const state = () => scene.frame?.status.state;
  const live = () => connection.live;
  const tool = (name: Exclude<Tool, "pan">) => ({
    run: () => pointer.toggle(name),
    pressed: () => pointer.tool === name,
  });
  const isFull = () => root.matches(":fullscreen");
  const nudge = ([right, down]: number[]) => {
    if (pointer.tool !== "turn" || !stage.shot) camera.panBy(-right * KEY_STEP, -down * KEY_STEP);
    else camera.turnBy(right * KEY_STEP, down * KEY_STEP, pivotOf(camera, stage.shot));
  };
  return [
    // Two buttons, because a settled layout can be both run again and paused against waking.
    {
      name: "Run layout",
      icon: "M5 3.2v9.6L12.6 8z",
      run: () => explorer.run(true),
      pressed: () => state() === "running",
      offered: live,
    },
    {
      name: "Pause layout",
      icon: "M5.5 3.5v9M10.5 3.5v9",
      run: () => explorer.run(false),
      pressed: () => state() === "paused",
      offered: live,
    },
    {
      name: "Layout settings",
      icon: "M2.5 5h11M2.5 11h11M6 3v4M10.5 9v4",
      run: () => drawer.toggle(),
      pressed: () => drawer.open,
      offered: () => scene.settings.length > 0,
    },
    {
      name: "Search",
      icon: "M10.2 10.2l3.3 3.3M2.7 7a4.3 4.3 0 1 0 8.6 0a4.3 4.3 0 1 0-8.6 0",
      keys: ["/"],
      run: () => search.toggle(),
      pressed: () => search.open,
    },
    {
      name: "Lasso selection",
      icon: "M4.6 9.7C1 8 2 3 8 3s7 3.5 4.5 5.8C11 10.2 7 10.7 4.6 9.7c-1.5 1.3 2 2 .4 4",
      keys: ["l"],
      ...tool("lasso"),
    },
    {
      name: "Box selection",
      icon: "M3 5V3h2M7.2 3h1.6M11 3h2v2M13 7.2v1.6M13 11v2h-2M8.8 13H7.2M5 13H3v-2M3 8.8V7.2",
      keys: ["b"],
      ...tool("box"),
    },
    {
      name: "Turn in 3D",
      icon: "M8 2l5.2 3v6L8 14l-5.2-3V5zM2.8 5L8 8l5.2-3M8 8v6",
      keys: ["t"],
      ...tool("turn"),
      offered: () => scene.motion?.dim === 3,
    },
    {
      name: "Zoom in",
      icon: "M8 3.5v9M3.5 8h9",
      keys: ["+", "="],
      run: () => camera.zoomBy(ZOOM_STEP),
    },
    { name: "Zoom out", icon: "M3.5 8h9", keys: ["-"], run: () => camera.zoomBy(1 / ZOOM_STEP) },
    {
      name: "Fit to view",
      icon: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10M7 8a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
      keys: ["f"],
      run: () => camera.goTo(null),
      pressed: () => camera.following === "body",
    },
    {
      name: "Download picture",
      icon: "M8 2.5V10M5 7.2l3 3 3-3M3 13.2h10",
      run: () => download(root, stage.canvas),
      offered: () => stage.painter.shot !== null,
    },
    {
      name: "Full screen",
      icon: "M9.5 2.5h4v4M13.5 2.5l-4 4M6.5 13.5h-4v-4M2.5 13.5l4-4",
      run: () => void (isFull() ? document.exitFullscreen() : root.requestFullscreen()),
      pressed: isFull,
      offered: () => document.fullscreenEnabled,
    },
    {
      name: "Show outlying nodes",
      icon: "M5.5 8a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0M2.5 3h.5M13 4h.5M12 13h.5M2.5 12h.5",
      run: () => camera.follow("whole"),
      pressed: () => camera.following === "whole",
      offered: () => stage.cropped > 0 || camera.following === "whole",
    },
    {
      name: "Run or pause",
      keys: [" "],
      run: () => explorer.run(state() !== "running"),
      offered: live,
    },
    { name: "Pin", keys: ["p"], run: () => explorer.togglePins(), offered: live },
    { name: "Fewer neighbours", keys: ["["], run: () => explorer.deepen(-1) },
    { name: "More neighbours", keys: ["]"], run: () => explorer.deepen(1) },
    { name: "Cancel", keys: ["Escape"], run: () => pointer.cancel() || explorer.clear() },
    ...Object.entries(ARROWS).map(([key, way]) => ({
      name: key,
      keys: [key],
      run: () => nudge(way),
    })),
  ];
}
