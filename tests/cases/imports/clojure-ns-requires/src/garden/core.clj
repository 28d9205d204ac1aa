(ns garden.core ; 🌱
  (:require [clojure.string :as str]
            [garden.seed-tray :as tray]
            [garden.shed.spade :refer [dig]]
            ;; [garden.slugs :as slugs]
            garden.rain))

(def hint "(require '[garden.slugs :as slugs])")

(defn plant []
  (str/join " " [(dig) tray/cells garden.rain/millimetres]))
