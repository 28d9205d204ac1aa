(ns loom.pedal)
