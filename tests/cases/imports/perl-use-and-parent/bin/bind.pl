use strict;  # 📚
use warnings;
use FindBin;
use lib "$FindBin::Bin/../lib";
use List::Util qw(sum);
use Bindery::Book;

# use Bindery::Foil;
my $hint = "use Bindery::Foil;";

print sum(Bindery::Book->sheets), " $hint\n";
