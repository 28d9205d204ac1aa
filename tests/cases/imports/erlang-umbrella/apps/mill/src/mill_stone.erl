-module(mill_stone).
-export([grind/0]).

grind() -> ok.
