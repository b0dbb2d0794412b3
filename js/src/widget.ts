/** The anywidget entry point: one connection to the kernel, and any number of views of it. */

/*! Bundles parts of D3 (ISC licence, Copyright Mike Bostock) and twgl.js (MIT licence). */

import type { AnyWidget } from "@anywidget/types";
import { Connection } from "./model/connection";
import { Explorer } from "./model/explorer";
import { Scene } from "./model/scene";
import { View } from "./view/view";
import "./style/index.css";

const widget: AnyWidget<{ height: number }> = () => {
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
      new View(el, explorer, signal);
      explorer.connection.greet();
    },
  };
};

export default widget;
