-module(ferry_tide).
-export([height/0]).

height() -> 'Elixir.Ferry.Moon':pull().
