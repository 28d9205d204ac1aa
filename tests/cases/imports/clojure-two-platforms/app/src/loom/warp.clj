(ns loom.warp)

(load "warp_threads")
