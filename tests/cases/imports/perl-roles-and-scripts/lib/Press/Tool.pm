package Press::Tool;
use Moo;

=head1 SYNOPSIS

  use Press::Vat;

=cut

1;
