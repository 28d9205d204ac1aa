#include <time.h> // Größe 📦
#include "till.h"
#include <post/rates.h>
#define ANY "/*"
#if 0
#include "old.h"
#else
#  include "../util/time.h"
#endif
/*
#include "old.h"
*/
int prices[] = {
#include "prices.inc"
};
