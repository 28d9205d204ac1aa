class GPSFix < ActiveRecord::Base
end
