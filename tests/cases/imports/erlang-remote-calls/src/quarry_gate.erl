-module(quarry_gate). % ⛏️🪨
-behaviour(quarry_shift).
-export([start/0, hint/0]).
-include("quarry.hrl").
-include_lib("kernel/include/file.hrl").
-import(quarry_scale, [tonnes/1]).

% quarry_blast:fire().
hint() -> "quarry_blast:fire()".

start() ->
    Load = #load{kilos = quarry_truck:kilos()},
    lists:sum([tonnes(Load#load.kilos)]).
