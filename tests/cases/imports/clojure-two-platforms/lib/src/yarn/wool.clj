(ns yarn.wool)

(defrecord Skein [metres])
