/** The anywidget entry point: one connection to the kernel, and any number of views of it. */

/*! Bundles parts of D3 (ISC licence, Copyright Mike Bostock) and twgl.js (MIT licence). */

import type { AnyWidget } from "@anywidget/types";
import { Connection } from "./connection";
import { Scene } from "./scene";
import { View } from "./view/view";
import "./widget.css";

const widget: AnyWidget<{ height: number }> = () => {
  const scene = new Scene();
  let connection: Connection;
  return {
    initialize({ model }) {
      connection = new Connection(scene, (request) => model.send(request));
      model.on("msg:custom", (message, buffers) => connection.receive(message, buffers));
    },
    render({ model, el, signal }) {
      const setHeight = () => el.style.setProperty("--gpugraph-height", `${model.get("height")}px`);
      setHeight();
      model.on("change:height", setHeight);
      new View(el, scene, connection, signal);
      connection.greet();
    },
  };
};

export default widget;
