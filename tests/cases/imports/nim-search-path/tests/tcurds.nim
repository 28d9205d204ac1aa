import dairy/curds {.all.}
