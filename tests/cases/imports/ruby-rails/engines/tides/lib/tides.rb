require "tides/engine"
