-module(granary_bin).
-export([open/0]).

open() -> ok.
