box::use(./tables[wide], stats)
source(here::here("steps", "setup.r"))
wide(ponds::survey(sites, 1))
