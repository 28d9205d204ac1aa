(ns loom.spec)
