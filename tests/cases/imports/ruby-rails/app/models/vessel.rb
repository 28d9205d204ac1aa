class Vessel < ActiveRecord::Base
  include Moored
  has_many :gps_fixes
  belongs_to :owner,
    class_name: "Dock::Master"

  def slack? = ROPES.zero?
end
