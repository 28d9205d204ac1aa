(ns ^{:doc "🧶"} loom.weave
  (:require [loom.pedal :as pedal]
            [loom.spec :as-alias spec]
            #_[yarn.silk]
            (yarn [dye-vat :as vat])
            #?@(:cljs [[loom.screen :as screen]]))
  #?(:clj (:import (loom Shuttle)
                   yarn.wool.Skein)))

(def quote-mark \")

(comment
  (require 'yarn.silk))
