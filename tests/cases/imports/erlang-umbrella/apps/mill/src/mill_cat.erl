-module(mill_cat).
-export([nap/0]).

nap() -> ok.
