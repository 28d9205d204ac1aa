module Mill.Wheel where

turns :: Int
