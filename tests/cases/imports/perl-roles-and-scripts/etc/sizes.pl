our %sizes = (vat => 40);
1;
