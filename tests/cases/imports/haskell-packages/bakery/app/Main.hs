{-# LANGUAGE CPP, ImportQualifiedPost, PackageImports #-}
module Main (main, (-->)) where

import Mill.Stone qualified as Stone
#ifdef FINE
import "mill" Mill.Sieve ()
#else
import
  Util ()
#endif
{- {- nested -}
import Mill.Wheel
-}

(-->) :: a -> b -> b
_ --> b = b

main :: IO ()
main = '"' --> print Stone.grind
