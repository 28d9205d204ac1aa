defmodule FerryWeb.Router do
  use Phoenix.Router

  scope "/", FerryWeb do
    scope "/deck", Deck do
      get "/", SeatController, :index
    end
  end
end
