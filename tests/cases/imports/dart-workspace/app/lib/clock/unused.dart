const zone = 2;
