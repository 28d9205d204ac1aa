(ns loom.screen)
