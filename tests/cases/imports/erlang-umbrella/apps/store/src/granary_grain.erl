-module(granary_grain).
-export_type([t/0]).

-type t() :: rye | oats.
