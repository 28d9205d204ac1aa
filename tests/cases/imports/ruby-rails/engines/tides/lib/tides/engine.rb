module Tides
  class Engine < Rails::Engine
  end
end
