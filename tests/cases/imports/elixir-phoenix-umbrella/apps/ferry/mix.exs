defmodule Ferry.MixProject do
  use Mix.Project

  def project, do: [app: :ferry]
end
