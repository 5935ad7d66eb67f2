"""Each game's scripted agent: a kernel `choose(state, content, stream)` that reads only what its seat knows."""
