// A kernel over the words of nodes or of segments. A slot is a word of a node.
# include "include/each_busy.wgsl"

struct Params { count: u32, words: u32, width: u32 }

var<uniform> p: Params;
