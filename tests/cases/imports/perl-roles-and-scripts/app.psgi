use Press::Vat;
sub { [200, [], []] };
