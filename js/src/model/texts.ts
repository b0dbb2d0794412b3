/** The words of a saved page, which has no kernel to ask. `widget/texts.py` answers alike. */

import type { Name } from "../wire";

/** Each column has a text for every node, except that `labels` may be empty. */
export interface Texts {
  ids: string[];
  labels: string[];
  attributes: [string, string[]][];
}

const MOST_MATCHES = 8;

export function name({ ids, labels }: Texts, node: number): Name {
  return { node, id: ids[node], label: labels[node] ?? "" };
}

/** Whole matches, then beginnings, then the rest; within each, the most important first. */
export function searcher(texts: Texts, order: Uint32Array): (text: string) => Name[] {
  const columns = [texts.ids, texts.labels].map((all) => all.map((one) => one.toLowerCase()));
  return (text) => {
    const wanted = text.trim().toLowerCase();
    const ranks: number[][] = [[], [], []];
    for (let place = order.length - 1; place >= 0; place--) {
      const node = order[place];
      let rank = ranks.length;
      for (const column of columns) {
        const at = column[node] ? column[node].indexOf(wanted) : -1;
        if (at >= 0) rank = Math.min(rank, at ? 2 : +(column[node].length > wanted.length));
      }
      if (ranks[rank]?.length < MOST_MATCHES) ranks[rank].push(node);
    }
    return ranks
      .flat()
      .slice(0, MOST_MATCHES)
      .map((node) => name(texts, node));
  };
}
