class Ledger
  PAGES = 9
end
