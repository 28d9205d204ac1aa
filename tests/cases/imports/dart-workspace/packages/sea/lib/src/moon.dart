const pull = 1;
