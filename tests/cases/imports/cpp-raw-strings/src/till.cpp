#include <string>
std::string sample = R"x(
#include "old.hpp"
)x";
int most = 1'000; /* a separator opens no literal
#include "old.hpp"
*/
#include \
    "post/rates.hpp"
#include "till.hpp"
