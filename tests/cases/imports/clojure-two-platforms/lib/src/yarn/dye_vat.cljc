(ns yarn.dye-vat)
