/** The anywidget entry point: one connection to the kernel, and any number of views of it. */

/*! Bundles parts of D3 (ISC licence, Copyright Mike Bostock) and twgl.js (MIT licence). */

import type { AnyWidget } from "@anywidget/types";
import { Connection } from "./model/connection";
import { Explorer } from "./model/explorer";
import { Scene } from "./model/scene";
import type { Place } from "./view/camera";
import { View } from "./view/view";
import "./style/index.css";

const CAMERA_REST_MS = 150;

const widget: AnyWidget<{ height: number; camera: Place | null }> = () => {
  let explorer: Explorer;
  return {
    initialize({ model }) {
      const scene = new Scene();
      const connection = new Connection(scene, (request, buffers) =>
        model.send(request, undefined, buffers),
      );
      model.on("msg:custom", (message, buffers) => connection.receive(message, buffers));
      explorer = new Explorer(scene, connection);
    },
    render({ model, el, signal }) {
      const setHeight = () => el.style.setProperty("--gpugraph-height", `${model.get("height")}px`);
      setHeight();
      model.on("change:height", setHeight);

      let known: string | undefined;
      let saving: ReturnType<typeof setTimeout> | undefined;
      const view = new View(el, explorer, signal, (place) => {
        if (JSON.stringify(place) === known) return;
        known = JSON.stringify(place);
        // A linked widget follows at once, but the kernel hears only where the view came to rest.
        model.set("camera", place);
        clearTimeout(saving);
        saving = setTimeout(() => signal.aborted || model.save_changes(), CAMERA_REST_MS);
      });
      const aim = () => {
        const place = model.get("camera");
        if (JSON.stringify(place) === known) return;
        known = JSON.stringify(place);
        view.stage.camera.goTo(place);
      };
      aim();
      model.on("change:camera", aim);
      explorer.connection.greet();
    },
  };
};

export default widget;
