The sieve needs no
import Mill.Wheel
at all.

> module Mill.Sieve where
> import Mill.Stone ()
