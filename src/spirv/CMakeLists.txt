unshade_sources()
