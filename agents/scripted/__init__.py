"""Each game's scripted agent: a kernel that reads only what its seat knows."""
