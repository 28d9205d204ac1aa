"""What Elixir and Erlang share, as they run on one machine and call one another."""
