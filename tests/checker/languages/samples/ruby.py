from samples import Sample

SAMPLE = Sample(
    files={
        "pot.gemspec": 'Gem::Specification.new { |gem| gem.name = "pot" }\n',
        "Gemfile": 'gemspec\ngem "rack"\n',
        "lib/pot/kiln.rb": "module Pot\n  class Kiln\n  end\nend\n",
    },
    importer="lib/pot/main.rb",
    statement='require "pot/kiln"',
    target="lib/pot/kiln.rb",
    comment="#",
    hiding=[
        "# @IMPORT@",
        "=begin\n@IMPORT@\n=end",
        "a = '\n@IMPORT@\nPot::Kiln'",
        "a = %q(\n@IMPORT@ (nested)\n)",
        "a = %Q{@IMPORT@ #{1}}",
        "a = %w[@IMPORT@ Pot::Kiln]",
        "a = `@IMPORT@`",
        "a = %r{@IMPORT@}",
        "a = <<~TEXT\n  @IMPORT@\nTEXT",
        "a(<<-'ONE', <<TWO)\n@IMPORT@ #{Pot::Kiln}\n  ONE\n@IMPORT@\nTWO",
    ],
    traps=[
        'a = ?"',
        "a = /'/",
        "a = $' + $\"",
        "a = b / 2 # it's half",
        'a = "#{"}"}"',
        "a = b << C_D",
        "a = { Pot: 1, if: :class }",
        "a = '<%= 1 %>'",
    ],
    broken=['a = "never closed', "def f", "class A", "a = <<~TEXT\nopen", "=begin\nopen"],
    missing='require "pot/gone"',
    standard='require "net/http"',
    outside='require "faraday"',
)
