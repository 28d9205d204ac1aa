defmodule Dairy.Parlour do
  require Logger # 🐄
  alias Dairy.Herd.{Cow, Goat}
  import Dairy.Units

  # alias Dairy.Herd.Bull
  def hint, do: "alias Dairy.Herd.Bull"

  def milk do
    Logger.debug("milking")
    total = pints(Cow.litres() + Goat.litres())
    Dairy.Store.Tank.fill(total)
  end
end
