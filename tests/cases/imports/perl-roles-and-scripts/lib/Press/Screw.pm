package Press::Screw;
use Moo;
extends 'Press::Tool';
with qw(
  Press::Role::Oiled
);

package Press::Screw::Handle;
use parent -norequire, 'Press::Screw';
1;
__END__
use Press::Vat;
