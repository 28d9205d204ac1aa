defmodule Ferry.Tickets.Fare do
  def of(height), do: height
end
