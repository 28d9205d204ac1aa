const zone = 0;
