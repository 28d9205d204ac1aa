module Dock
  class Berth
  end
end
