package Press::Role::Oiled;
use Moo::Role;
1;
