/** A saved page: the kernel's messages played back, and its texts at hand. See `widget/page.py`. */

/*! Bundles parts of D3 (ISC licence, Copyright Mike Bostock) and twgl.js (MIT licence). */

import { Connection } from "./model/connection";
import { Explorer } from "./model/explorer";
import { Scene } from "./model/scene";
import { name, searcher, type Texts } from "./model/texts";
import { View } from "./view/view";
import type { Message, Name, Request } from "./wire";

interface Contents extends Texts {
  edgeLabels: string[];
  /** Each with the lengths of its buffers. */
  messages: [Message, number[]][];
}

/** Gzip in base64, of a line of JSON and then all the buffers. */
async function unpack(packed: string): Promise<[Contents, Uint8Array]> {
  const text = atob(packed);
  const zipped = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) zipped[i] = text.charCodeAt(i);
  const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const all = new Uint8Array(await new Response(stream).arrayBuffer());
  const end = all.indexOf(10);
  return [JSON.parse(new TextDecoder().decode(all.subarray(0, end))), all.subarray(end + 1)];
}

async function showPage(host: HTMLElement, packed: string): Promise<void> {
  const [contents, data] = await unpack(packed);
  const scene = new Scene();
  let search: ((text: string) => Name[]) | undefined;

  function answer(request: Request): unknown {
    switch (request.kind) {
      case "labels":
        return request.items.map((node) => name(contents, node).label);
      case "edge_labels":
        return request.items.map((edge) => contents.edgeLabels[edge]);
      case "describe": {
        const { node } = request;
        const all = contents.attributes.map(([title, column]) => [title, column[node]]);
        return { ...name(contents, node), attributes: all.filter(([, text]) => text) };
      }
      case "edge": {
        const ends = [request.source, request.target].map((node) => name(contents, node));
        return { ends, attributes: [] };
      }
      case "search":
        search ??= searcher(contents, scene.cast?.order ?? new Uint32Array());
        return search(request.text);
      default:
        return null;
    }
  }

  function reply(request: Request): void {
    if (!("id" in request)) return;
    const { id, generation } = request;
    queueMicrotask(() =>
      connection.receive(
        { kind: "reply", id, generation, answer: answer(request), error: null },
        [],
      ),
    );
  }

  const connection = new Connection(scene, reply, false);
  let offset = 0;
  for (const [message, lengths] of contents.messages) {
    const buffers = lengths.map((length) => {
      offset += length;
      return data.subarray(offset - length, offset);
    });
    connection.receive(message, buffers);
  }
  new View(host, new Explorer(scene, connection), new AbortController().signal);
}

void showPage(document.body, document.getElementById("contents")?.textContent ?? "");
