module Moored
  ROPES = 4
end
