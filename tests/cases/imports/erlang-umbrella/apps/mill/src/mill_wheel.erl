-module(mill_wheel).
-export([start_link/0]).

start_link() -> ok.
