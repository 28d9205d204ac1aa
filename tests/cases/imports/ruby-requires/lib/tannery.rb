require "json"
require "tannery/vat"
require_relative "tannery/hides/calf"
# Hides 🐄
# require "tannery/drain"
module Tannery
  autoload :Rack, "tannery/rack"
  HINT = 'require "tannery/drain"'

  def self.run
    JSON.generate([Vat.new.litres, Calf.new.soak, Rack.new.pegs])
  end
end
