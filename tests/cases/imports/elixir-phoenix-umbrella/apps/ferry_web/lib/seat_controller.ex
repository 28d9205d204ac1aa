defmodule FerryWeb.Deck.SeatController do
  use FerryWeb, :controller

  embed_templates "seat_html/*"

  def index(_conn, _params), do: %Tickets.Stub{}
end
