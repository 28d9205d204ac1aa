const zone = 1;
