package Press::Vat;
use Moo;
1;
