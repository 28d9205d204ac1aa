class Dock::Report
  def lines = "#{Berth.count} of #{Ledger::PAGES}"
end
