# Berths ⚓ 🚢
module Dock
  class BerthsController
    def show
      [Berth.first, Tides::Table.today, Semaphore]
    end
  end
end
