-module(mill_sup).
% 🌾
-export([init/1]).
-include_lib("granary/include/sack.hrl").

-spec init(granary_grain:t()) -> term().
init(_) ->
    ?BIN:open(),
    Grind = fun mill_stone:grind/0,
    {Grind, $", {mill_cat, asleep, []}, #{start => {mill_wheel, start_link, []}}}.

-ifdef(TEST).
nap_test() -> mill_cat:nap().
-endif.
