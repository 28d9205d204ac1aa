module Tides
  class Table
  end
end
