defmodule Ferry.Umbrella.MixProject do
  use Mix.Project

  def project, do: [apps_path: "apps"]
end
