(in-ns 'loom.warp)
