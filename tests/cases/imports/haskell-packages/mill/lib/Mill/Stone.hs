module Mill.Stone where

-- They turn each other 🌾
import {-# SOURCE #-} Mill.Wheel (turns)
import Paths_mill ()
import Util ()

grind :: Int
grind = turns
