defmodule Ferry.Tickets do
  # ⛴️🎫
  alias __MODULE__.Fare, as: Price

  defmodule Stub do
    defstruct [:seat]
  end

  @spec sell(Ferry.Moon.t()) :: term
  def sell(_moon), do: {%Stub{}, Price.of(:ferry_tide.height())}
end
