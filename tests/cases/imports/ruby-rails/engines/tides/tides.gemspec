Gem::Specification.new { |gem| gem.name = "tides" }
