defmodule Ferry.Moon do
  def pull, do: 2
end
