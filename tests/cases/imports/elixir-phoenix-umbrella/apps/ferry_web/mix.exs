defmodule FerryWeb.MixProject do
  use Mix.Project

  def project, do: [app: :ferry_web, deps: [{:ferry, in_umbrella: true}, {:phoenix, "~> 1.7"}]]
end
