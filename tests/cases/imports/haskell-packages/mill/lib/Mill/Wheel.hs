module Mill.Wheel where

import Mill.Stone ()

turns :: Int
turns = 1
