"""Functions in whose arguments a bare name is most likely a column, or only a word."""

# All their arguments are read so.
QUOTE_ALL = frozenset(
    """aes alist bquote data expr expression exprs join_by library quo quos quote require
    substitute tibble use vars""".split()
)
# Their first argument is the data, unless a pipe gives it.
QUOTE_AFTER_DATA = frozenset(
    """add_count arrange complete count distinct drop_na expand extract fill filter gather group_by
    group_split mutate nest pivot_longer pivot_wider pull qplot reframe relocate rename rowwise
    select separate slice slice_max slice_min spread subset summarise summarize tally top_n
    transform transmute ungroup unite unnest unnest_longer unnest_wider with within""".split()
)
# Their code has names of its own.
OWN_SCOPE = frozenset(["describe", "it", "local", "test_that"])
# They go on after an error.
GUARDS = frozenset(["try", "tryCatch"])
