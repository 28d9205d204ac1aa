from samples import Sample

SAMPLE = Sample(
    files={
        "mix.exs": "defmodule Pot.MixProject do\n  use Mix.Project\n"
        "  def project, do: [app: :pot]\nend\n",
        "lib/kiln.ex": "defmodule Pot.Kiln do\nend\n",
    },
    importer="lib/main.ex",
    frame="defmodule Pot.Main do\n@BODY@\nend",
    statement="import Pot.Kiln",
    target="lib/kiln.ex",
    comment="#",
    hiding=[
        "# @IMPORT@",
        'a = "@IMPORT@"',
        "a = '@IMPORT@'",
        '@doc """\n@IMPORT@\n"""',
        "a = '''\n@IMPORT@\n'''",
        '@doc ~S"""\n#{@IMPORT@}\n"""',
        "a = ~w(@IMPORT@)a",
        "a = ~r/@IMPORT@/",
        'a = :"@IMPORT@"',
        'a = "\\#{@IMPORT@}"',
        'a = ~H"""\n<p title="{@IMPORT@}">@IMPORT@</p>\n<%!-- {@IMPORT@} --%>\n"""',
    ],
    traps=[
        'a = ?"',
        "a = ?#",
        'a = "#{"}"}"',
        'a = ~s|"|',
        "a = [Pot: 1]",
        "a = 1..9//2",
        "a = &+/2",
        'a = ~SQL"select"',
        "a = fn () when true -> (..) end",
        "a = %{b | c: 1}",
        "@type a :: (... -> [...])",
    ],
    broken=['a = "never closed', 'a = """\nnever closed', "def f do", "a = ("],
    missing="import Pot.Gone",
    standard="require Logger",
    outside="import Ecto.Query",
)
